// Each awkward layout, in interleaved rounds with the plain one.
import { createStage } from "../../support/havok.ts";
import { playedInRig } from "../contenders/playfield.ts";
import { chosenWorkloads, createCourse } from "../course.ts";
import { layouts } from "../layouts.ts";
import { netOfMoving, race, ratioOf } from "../race.ts";
import { figure, printTable, times, withSpread } from "../report.ts";

export default function compareLayouts({ names, seed, rounds }) {
  for (const workload of chosenWorkloads(names)) {
    const { frames, label } = workload;
    using plain = open({}, workload, seed);
    const rows = Object.entries(layouts).map(([name, layout]) => {
      using awkward = open(layout, workload, seed);
      const [usual, result] = race([plain, awkward], { frames, rounds });
      return {
        Layout: name,
        µs: withSpread(result.costs),
        "Plain, µs": withSpread(usual.costs),
        Ratio: times(ratioOf(result, usual)),
        Events: figure(result.hits / frames / rounds),
        "Plain, events": figure(usual.hits / frames / rounds),
      };
    });
    printTable(`A step by layout, with its hits, goals and resets (${label})`, rows);
  }
}

function open(layout, workload, seed) {
  const course = createCourse(workload, { seed, ...layout.course });
  const rig = playedInRig(course, createStage, layout.scene?.(course));
  let others = 0;
  for (const type of ["goal.scored", "ballReset.performed"]) rig.field.bus.on(type, () => others++);
  return netOfMoving({ ...rig, hits: () => rig.hits() + others, ...layout.rig?.(rig) });
}
