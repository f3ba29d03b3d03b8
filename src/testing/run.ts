// Plays steps on a real playfield and on the model together, and stops at the first difference.
import type { BusEvent } from "../actors/ports.ts";
import { engineOf } from "../bridge/engine.ts";
import { PlayfieldError } from "../machines/error.ts";
import { show } from "../machines/wording.ts";
import type { Playfield } from "../scene/types.ts";
import type { Step } from "./ball-steps.ts";
import { differences } from "./compare.ts";
import { Model, type Action } from "./model.ts";
import { Stage } from "./stage.ts";
import { parking, stepsOf } from "./steps.ts";
import type { Subject } from "./subject.ts";

/** The name of the next step, or undefined at the end. */
type Script = (model: Model, index: number) => string | undefined;

interface Failure {
  subject: Subject;
  /** The steps up to the one that failed. None if it was the setting up. */
  names: string[];
  /** The calls of that step, up to the one that failed. */
  calls: Action[];
  problems: string[];
}

/** Runs one path. If it fails, it is run again without each of its steps, to find a shorter one. */
export function runPath(field: Playfield, subject: Subject, steps: Step[]): void {
  const balls = subject.balls.filter(
    ({ id }, index) => index === 0 || steps.some(({ ballId }) => ballId === id),
  );
  const attempt = (names: string[]) =>
    borrow(field, (stage) => rehearse(stage, { ...subject, balls }, (_, index) => names[index]));
  let failure = attempt(steps.map(({ name }) => name));
  if (!failure) return;
  for (let index = failure.names.length - 2; index >= 0; index--) {
    if (index < failure.names.length)
      failure = attempt(failure.names.toSpliced(index, 1)) ?? failure;
  }
  throw report(failure);
}

/** Takes each subject through the first step that makes it publish. */
export function runTour(field: Playfield, subjects: Subject[]): void {
  const failure = borrow(field, (stage) => {
    for (const subject of subjects) {
      const alone = { ...subject, balls: subject.balls.slice(0, 1) };
      const found = rehearse(stage, alone, (model, index) => (index ? undefined : opening(model)));
      if (found) return found;
    }
    return undefined;
  });
  if (failure) throw report(failure);
}

function opening(model: Model): string | undefined {
  return stepsOf(model.subject, model.props).find((step) => {
    const actions = step.plan(model) ?? [];
    const echoes = actions.filter(({ call }) => call === "emit").length;
    return model.after(actions).published.length > echoes;
  })?.name;
}

/** Uses a playfield, and leaves it as it was. */
function borrow<Result>(field: Playfield, use: (stage: Stage) => Result): Result {
  engineOf(field, "run");
  const saved = field.snapshot();
  try {
    return use(new Stage(field));
  } finally {
    field.restore(saved);
  }
}

function rehearse(stage: Stage, planned: Subject, script: Script): Failure | undefined {
  const { field } = stage;
  const subject = stage.prepare(planned);
  const names: string[] = [];
  let calls = parking(subject);
  let model = new Model(subject, field.time, calls);
  for (const action of calls) stage.perform(action);
  stage.begin();
  let problems = differences(model, field, []);

  const heard: BusEvent[] = [];
  const listening = field.bus.events$.subscribe((event) => heard.push(event));
  try {
    while (problems.length === 0) {
      const name = script(model, names.length);
      if (name === undefined) return undefined;
      names.push(name);
      // Real sizes, or a step that was left out, can make a step moot.
      const step = stepsOf(subject, model.props).find((each) => each.name === name);
      const actions = step?.plan(model) ?? [];
      let checked = 0;
      for (const [index, action] of actions.entries()) {
        stage.perform(action);
        // An adapter need not show that a ball has moved until the next step.
        if ("ballId" in action) continue;
        calls = actions.slice(0, index + 1);
        model = model.after(calls.slice(checked));
        checked = calls.length;
        problems = differences(model, field, heard.splice(0));
        if (problems.length > 0) break;
      }
    }
  } finally {
    listening.unsubscribe();
  }
  return { subject, names, calls, problems };
}

function report({ subject, names, calls, problems }: Failure): PlayfieldError {
  const path = names.length > 0 ? names : ["put the balls clear of it"];
  const lines = [
    `${subject.mechanic.name} on ${show(subject.id)} does not follow its model. The shortest path that shows it:`,
    ...path.map((name, index) => `  ${index + 1}. ${name}`),
    `The last step got as far as ${calls.map(describeCall).join(", ")}. Then:`,
  ];
  return new PlayfieldError(lines.join("\n"), problems);
}

function describeCall(action: Action): string {
  if (action.call === "step") return `step(${action.dt})`;
  if (action.call === "tune") return `tune(${show(action.props)})`;
  if (action.call === "emit") return `emit(${show(action.type)}, ${show(action.payload)})`;
  return `${action.call}(${show(action.ballId)}, ${show(action.position)})`;
}
