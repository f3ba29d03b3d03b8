// What a step costs while it is recorded or inspected, and what a replay costs.
import { createInspector } from "@statelyai/inspect";
import { record, replay } from "playfield";
import { inspectPlayfield } from "playfield/inspect";
import { createStage } from "../../support/havok.ts";
import { playedInRig } from "../contenders/playfield.ts";
import { createCourse } from "../course.ts";
import { netOfMoving, play, race, ratioOf } from "../race.ts";
import { fail, figure, printTable, times, whole, withSpread } from "../report.ts";
import { median } from "../statistics.ts";
import { microseconds } from "../stopwatch.ts";

/** Each message is turned into text, as any transport must, and then dropped. */
const inspector = () =>
  createInspector({ send: (message) => JSON.stringify(message) }, { serializationDepthLimit: 50 });

/** Each starts watching, and gives the function that stops. */
const watchers = {
  Recording(field) {
    const recorder = record(field);
    return () => recorder.stop();
  },
  "Inspector on one bumper": (field) =>
    inspectPlayfield(field, inspector(), { filter: (id) => id === "Bumper0" }),
  "Inspector on every actor": (field) => inspectPlayfield(field, inspector()),
};

export function printWatchers(workloads, seed, rounds) {
  const rows = workloads.flatMap((workload) => {
    const course = createCourse(workload, { seed });
    using plain = netOfMoving(playedInRig(course, createStage));
    using watched = netOfMoving(playedInRig(course, createStage));
    return Object.entries(watchers).map(([name, start]) => {
      let stop;
      const starting = microseconds(() => (stop = start(watched.rig.field)));
      const [usual, result] = race([plain, watched], { frames: workload.frames, rounds });
      stop();
      return {
        Watcher: name,
        Workload: workload.name,
        "ms to start": figure(starting / 1000),
        "µs a step": withSpread(result.costs),
        Unwatched: withSpread(usual.costs),
        Ratio: times(ratioOf(result, usual)),
      };
    });
  });
  printTable("Recording and inspecting", rows);
  printTable(
    "Replaying",
    workloads.map((workload) => replayRow(workload, seed)),
  );
}

/** A recording of no steps gives the cost of its opening snapshot, which is taken off. */
function replayRow(workload, seed) {
  const course = createCourse(workload, { seed });
  using rig = playedInRig(course, createStage);
  const steps = 10 * workload.frames;
  const [recorder, hitsBefore] = [record(rig.field), rig.hits()];
  play(rig, course.nextFrames(steps));
  const recording = recorder.stop();
  const hits = replay(recording).filter(({ type }) => type === "bumper.hit").length;
  if (hits !== rig.hits() - hitsBefore) fail(`${workload.name}: the replay has other hits.`);

  const [opening, all] = [{ ...recording, log: [] }, recording].map((each) =>
    median(Array.from({ length: 3 }, () => microseconds(() => replay(each)))),
  );
  return {
    Workload: workload.label,
    "ms to start": figure(opening / 1000),
    "µs a step": figure((all - opening) / steps),
    "Bytes of JSON a step": whole(JSON.stringify(recording.log).length / steps),
  };
}
