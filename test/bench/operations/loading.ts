// What a bumper costs to load and to keep.
import { getHeapStatistics } from "node:v8";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { createPlayfield } from "playfield";
import { attachPlayfield } from "playfield/babylon";
import { NEVER } from "rxjs";
import { createStage } from "../../support/havok.ts";
import { hitEveryBumper } from "../contenders/playfield.ts";
import { createCourse, workloads } from "../course.ts";
import { DT } from "../paths.ts";
import { figure, printTable, whole } from "../report.ts";
import { onFloor, sceneOf } from "../scenes.ts";
import { median } from "../statistics.ts";
import { microseconds } from "../stopwatch.ts";

const LOADS = 3;

/** Each prepares what is not to be counted, and gives the function that loads. */
const hosts = {
  Headless(course) {
    const scene = sceneOf(course);
    return () => createPlayfield(scene);
  },
  "Babylon, on the game's meshes"(course, stack) {
    const stage = stack.use(createStage());
    for (const [index, point] of course.bumpers.entries()) {
      const mesh = new Mesh(`Bumper${index}`, stage.scene);
      mesh.position.fromArray(onFloor(point));
      mesh.computeWorldMatrix(true);
    }
    const scene = sceneOf(course, { bumper: () => ({ components: { Bumper: {} } }) });
    return () => attachPlayfield(stage.scene, scene, { frames: NEVER });
  },
};

export function printLoading(seed) {
  const rows = Object.entries(hosts).flatMap(([host, prepare]) =>
    [1000, 10_000].map((bumpers) => {
      const course = createCourse({ ...workloads.swarm, balls: 1, bumpers }, { seed });
      const loads = Array.from({ length: LOADS }, () => load(course, prepare));
      const typical = (key) => median(loads.map((each) => each[key]));
      return {
        Host: host,
        Bumpers: whole(bumpers),
        "ms to load and step once": figure(typical("time") / 1000),
        "Bytes each": whole(typical("asleep") / bumpers),
        "After a first hit": whole(typical("awake") / bumpers),
      };
    }),
  );
  printTable("Loading bumpers", rows);
}

function load(course, prepare) {
  using stack = new DisposableStack();
  const open = prepare(course, stack);
  const before = bytesInUse();
  let field;
  const time = microseconds(() => {
    field = stack.use(open());
    field.step(DT);
  });
  const asleep = bytesInUse() - before;
  hitEveryBumper(field, course);
  return { time, asleep, awake: bytesInUse() - before };
}

function bytesInUse() {
  // The second collection frees the array buffers that the first one found.
  gc();
  gc();
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}
