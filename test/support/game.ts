import { createPlayfield } from "playfield";
import { attachPlayfield } from "playfield/babylon";
import { NEVER } from "rxjs";
import { expect, onTestFinished } from "vitest";
import { createStage } from "./havok.ts";

const DT = 1 / 60;

/**
 * Opens a playfield and notes all that it says. The test fails if `onError` was called and the
 * test has not taken the errors out of the list.
 */
function watch(open, options = {}) {
  const [events, warnings, errors] = [[], [], []];
  const field = open({
    onWarning: (message) => warnings.push(message),
    onError: (error) => errors.push(error),
    ...options,
  });
  field.bus.events$.subscribe((event) => events.push(event));
  onTestFinished(() => {
    field.dispose();
    expect(errors).toEqual([]);
  });
  return {
    field,
    events,
    warnings,
    errors,
    payloads: (type) => events.filter((event) => event.type === type).map(({ payload }) => payload),
    count: (type) => events.filter((event) => event.type === type).length,
    steps(count = 1) {
      for (let step = 0; step < count; step++) field.step(DT);
    },
    /** One step at each position in turn. */
    visit(id, ...positions) {
      for (const position of positions) {
        field.move(id, position);
        field.step(DT);
      }
    },
  };
}

export const headless = (scene, options = {}) =>
  watch((all) => createPlayfield(scene, all), options);

/** A Babylon scene that lasts as long as the test. */
export function stageFor(options = {}) {
  const stage = createStage(options);
  onTestFinished(() => stage[Symbol.dispose]());
  return stage;
}

/** Driven by the stage's renders. */
export const onStage = (stage, scene, options = {}) =>
  watch((all) => attachPlayfield(stage.scene, scene, all), options);

/** Both adapters, each stepped by hand. */
export const adapters = {
  memory: headless,
  Babylon: (scene, options = {}) => onStage(stageFor(), scene, { frames: NEVER, ...options }),
};
