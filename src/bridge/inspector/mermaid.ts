import type { AnyStateMachine, AnyStateNode, StateValue } from "xstate";
import { PlayfieldError } from "../../machines/error.ts";
import { isRecord } from "../../machines/json.ts";
import { didYouMean, show } from "../../machines/wording.ts";
import { bold, choicesOf, describe, escape, withActions, type Choice } from "./labels.ts";

export interface MermaidOptions {
  /** The state to light, as in `actor.getSnapshot().value`. */
  active?: StateValue;
}

/**
 * Any xstate machine's chart, as the text of a Mermaid state diagram.
 *
 * @example
 * const { value } = field.actor("Net", "Goal").getSnapshot();
 * const { svg } = await mermaid.render("net", toMermaid(goalMachine, { active: value }));
 */
export function toMermaid(machine: AnyStateMachine, { active }: MermaidOptions = {}): string {
  if (!isRecord(machine) || !isRecord(machine.root)) {
    throw new PlayfieldError(`toMermaid() needs an xstate machine, but got ${show(machine)}.`);
  }
  const diagram = new Diagram(machine.root);
  const lit = active === undefined ? [] : activeIn(machine.root, active);
  return ["stateDiagram-v2", ...indent(diagram.lines(lit))].join("\n");
}

/** The innermost states that a state value names. */
function activeIn(state: AnyStateNode, value: StateValue): AnyStateNode[] {
  if (typeof value !== "string" && !isRecord(value)) {
    throw new PlayfieldError(`toMermaid(): active has ${show(value)}, but must be a state value.`);
  }
  const entries = typeof value === "string" ? [[value, {}] as const] : Object.entries(value);
  if (entries.length === 0) return state.parent ? [state] : [];
  return entries.flatMap(([key, inner = {}]) => {
    if (Object.hasOwn(state.states, key)) return activeIn(state.states[key], inner);
    const hint = didYouMean(key, Object.keys(state.states));
    throw new PlayfieldError(`toMermaid(): ${show(state.id)} has no state ${show(key)}.${hint}`);
  });
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const childrenOf = (state: AnyStateNode): AnyStateNode[] => Object.values(state.states);
const familyOf = (state: AnyStateNode): AnyStateNode[] => [
  state,
  ...childrenOf(state).flatMap(familyOf),
];

/**
 * Mermaid has no good way to draw an arrow from a frame to a state inside it, or to write on a frame.
 * So what a parent does, whichever child is active, goes on a dashed box of its own in the frame.
 */
class Diagram {
  readonly #root: AnyStateNode;
  readonly #states: AnyStateNode[];
  readonly #sharedBoxes: string[] = [];

  constructor(root: AnyStateNode) {
    this.#root = root;
    this.#states = familyOf(root);
  }

  lines(lit: AnyStateNode[]): string[] {
    const body = [
      ...this.#contents(this.#root),
      ...this.#states.flatMap((each) => this.#arrows(each)),
    ];
    const active = lit.map((state) => this.#idOf(state));
    return [
      ...body,
      ...styled("shared", "stroke-dasharray:4 4", this.#sharedBoxes),
      ...styled("active", "fill:#ffd54a,stroke:#b26a00,stroke-width:2px,color:#000", active),
    ];
  }

  /** Names are the user's, and may be anything, so ids are ours. */
  #idOf(state: AnyStateNode): string {
    return `s${this.#states.indexOf(state)}`;
  }

  /** Where a state's notes are written and its arrows start. */
  #boxOf(state: AnyStateNode): string {
    const isFrame = !state.parent || childrenOf(state).length > 0;
    return this.#idOf(state) + (isFrame ? "any" : "");
  }

  #outline(state: AnyStateNode): string[] {
    const id = this.#idOf(state);
    const kind = state.type === "parallel" || state.type === "history" ? ` (${state.type})` : "";
    const title = (escape(state.key) || "#32;") + kind;
    if (childrenOf(state).length === 0) return box(id, title, notesOn(state));
    return [`state "${title}" as ${id} {`, ...indent(this.#contents(state)), "}"];
  }

  #contents(parent: AnyStateNode): string[] {
    const children = childrenOf(parent);
    const lines = children.flatMap((child) => this.#outline(child));
    const notes = notesOn(parent);
    const isRestarted =
      !parent.parent && this.#states.flatMap(choicesOf).flatMap(targetsOf).includes(parent);
    if (notes.length > 0 || choicesOf(parent).length > 0 || children.length === 0 || isRestarted) {
      const title = parent.parent ? `any ${escape(parent.key)} state` : "any state";
      lines.push(...box(this.#boxOf(parent), title, notes));
      this.#sharedBoxes.push(this.#boxOf(parent));
    }
    const starts = parent.type === "compound" ? parent.initial.target : children;
    const ends = children.filter(({ type }) => type === "final");
    return [
      ...lines,
      ...starts
        .filter(({ type }) => type !== "history")
        .map((start) => `[*] --> ${this.#idOf(start)}`),
      ...ends.map((end) => `${this.#idOf(end)} --> [*]`),
    ];
  }

  /** One arrow for each target, however many transitions lead there. */
  #arrows(state: AnyStateNode): string[] {
    const choices = choicesOf(state);
    const targets = new Set(choices.flatMap(targetsOf));
    return Array.from(targets, (target) => {
      const label = describe(choices.filter((choice) => targetsOf(choice).includes(target)));
      const to = target.parent ? this.#idOf(target) : this.#boxOf(target);
      return `${this.#boxOf(state)} --> ${to}: ${label.join("<br>")}`;
    });
  }
}

const targetsOf = ({ transition }: Choice): readonly AnyStateNode[] => transition.target ?? [];

/** What happens in a state without leaving it. */
function notesOn(state: AnyStateNode): string[] {
  // From the config, since xstate adds a `raise` and a `cancel` of its own for each `after`.
  const own = (actions: unknown) => [actions ?? []].flat();
  const hooks = {
    entry: own(state.config.entry),
    exit: own(state.config.exit),
    initial: state.type === "compound" ? state.initial.actions : [],
    invoke: state.invoke.map(({ src, id }) => (typeof src === "string" ? src : id)),
  };
  return [
    ...Object.entries(hooks).flatMap(([hook, actions]) =>
      actions.length > 0 ? withActions(bold(hook), actions) : [],
    ),
    ...describe(choicesOf(state).filter((choice) => targetsOf(choice).length === 0)),
  ];
}

function box(id: string, title: string, notes: string[]): string[] {
  const declaration = `state "${title}" as ${id}`;
  return notes.length > 0 ? [declaration, `${id}: ${notes.join("<br>")}`] : [declaration];
}

function styled(name: string, style: string, ids: string[]): string[] {
  return ids.length > 0 ? [`classDef ${name} ${style}`, `class ${ids.join(",")} ${name}`] : [];
}
