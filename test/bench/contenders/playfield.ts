import { attachPlayfield } from "playfield/babylon";
import { NEVER } from "rxjs";
import { DT } from "../paths.ts";
import { sceneOf } from "../scenes.ts";
import { moverOf } from "./nodes.ts";

/** A whole step: it samples Babylon meshes, runs the machines and calls a listener on the bus. */
export function playfieldRig(course, createStage, scene = sceneOf(course)) {
  const stage = createStage();
  const field = attachPlayfield(stage.scene, scene, { frames: NEVER });
  const balls = course.starts.map((_, index) => field.handle(`Ball${index}`));
  let hits = 0;
  field.bus.on("bumper.hit", () => hits++);
  return {
    course,
    field,
    balls,
    move: moverOf(balls),
    step: () => field.step(DT),
    hits: () => hits,
    [Symbol.dispose]: () => stage[Symbol.dispose](),
  };
}

/** The same, with the first hit of each bumper behind it: that is when its actor is made. */
export function playedInRig(course, createStage, scene) {
  const rig = playfieldRig(course, createStage, scene);
  hitEveryBumper(rig.field, course);
  return rig;
}

export function hitEveryBumper(field, { starts, bumpers }) {
  const homes = starts.map((_, ball) => field.position(`Ball${ball}`));
  for (let bumper = 0; bumper < bumpers.length; bumper++) {
    const ball = bumper % starts.length;
    field.teleport(`Ball${ball}`, field.position(`Bumper${bumper}`));
    if (ball === starts.length - 1 || bumper === bumpers.length - 1) field.step(DT);
  }
  for (const [ball, home] of homes.entries()) field.teleport(`Ball${ball}`, home);
  field.step(DT);
}
