// Calls on one entity, which must not grow with the scene, and calls on all of it.
import { createPlayfield, parseScene } from "playfield";
import { createStage } from "../../support/havok.ts";
import { hitEveryBumper, playfieldRig } from "../contenders/playfield.ts";
import { createCourse } from "../course.ts";
import { DT } from "../paths.ts";
import { figure, printTable } from "../report.ts";
import { ballAt, bumperAt, onFloor, sceneOf } from "../scenes.ts";
import { median } from "../statistics.ts";
import { microseconds } from "../stopwatch.ts";

const hosts = {
  headless: (course, stack) => stack.use(createPlayfield(sceneOf(course))),
  Babylon: (course, stack) => stack.use(playfieldRig(course, createStage)).field,
};

/** One turn makes each in order, and leaves the scene as large as it was. */
const singleCalls = {
  "No call": () => {},
  "`add` a bumper": (field, spot) => field.add("Extra", bumperAt(spot)),
  "`tune` it": (field) => field.tune("Extra", "Bumper", { hitRadius: 1.5 }),
  "`move` it": (field, [x, y, z]) => field.move("Extra", [x + 1, y, z]),
  "`remove` it": (field) => field.remove("Extra"),
  "`add` a ball": (field, spot) => field.add("Extra", ballAt(spot)),
  "`move` the ball": (field, [x, y, z]) => field.move("Extra", [x + 0.2, y, z]),
  "`teleport` the ball": (field, [x, y, z]) => field.teleport("Extra", [-x, y, -z]),
  "`remove` the ball": (field) => field.remove("Extra"),
};

export function printCalls(workloads, seed, rounds) {
  const columns = Object.entries(hosts).flatMap(([host, open]) =>
    workloads.map((workload) => {
      using stack = new DisposableStack();
      const course = createCourse(workload, { seed });
      const field = open(course, stack);
      hitEveryBumper(field, course);
      const heading = `${workload.name}, ${host}`;
      return { heading, ...timeSingle(field, course, 40 * rounds), whole: timeWhole(field) };
    }),
  );
  const print = (title, part, unit = 1) => {
    const rows = Object.keys(columns[0][part]).map((name) => {
      const cells = columns.map((each) => [each.heading, figure(median(each[part][name]) / unit)]);
      return { Call: name, ...Object.fromEntries(cells) };
    });
    printTable(title, rows);
  };
  print("µs for a call on one entity", "calls");
  print("µs for the step after that call, with the other balls at rest", "steps");
  print("ms for a call on the whole scene, with every actor made", "whole", 1000);
}

/**
 * The next step is timed too, since a call may leave its work there. The calls are timed in turns
 * without steps, since a large scene's step empties the caches and makes any call look like a scan.
 */
function timeSingle(field, { bumpers }, turns) {
  function sample(time) {
    const samples = {};
    for (let turn = 0; turn < turns; turn++) {
      const spot = onFloor(bumpers[turn % bumpers.length].toReversed());
      for (const [name, call] of Object.entries(singleCalls)) {
        (samples[name] ??= []).push(time(() => call(field, spot)));
      }
    }
    return samples;
  }
  const steps = sample((call) => {
    call();
    return microseconds(() => field.step(DT));
  });
  return { steps, calls: sample(microseconds) };
}

function timeWhole(field) {
  const [text, snapshot] = [JSON.stringify(field.scene()), field.snapshot()];
  const repeat = (call) => Array.from({ length: 5 }, () => microseconds(call));
  return {
    "`parseScene`": repeat(() => parseScene(text)),
    "`snapshot`": repeat(() => field.snapshot()),
    "`restore`": repeat(() => field.restore(snapshot)),
  };
}
