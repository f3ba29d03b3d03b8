import { createPlayfield, record } from "playfield";
import { ball, bumper, net, score } from "./entities.ts";

export const busyScene = {
  Ball: ball([0, 1, 7], { BallReset: { stuckAfter: 3 }, Physics: { mass: 2 } }),
  Two: ball([6, 1, 0], {
    BallReset: { centerHoleRadius: 1, centerHolePosition: [-9, 0, 0], seed: 4 },
  }),
  Net: net({ ballTag: "ball", entry: "+z", wholeBall: true }),
  Pop: bumper([4, 1, 0], { height: 2 }),
  Gone: bumper([20, 1, 0]),
  Score: score({ scores: { Player: 5 }, maxScore: 1000 }),
};

/** A short game that uses every kind of call, and ends mid-cooldown, mid-contact, with a reset queued. */
export function playBusyGame() {
  using field = createPlayfield(busyScene);
  const recorder = record(field);
  const moves = (positions) => {
    for (const [id, position] of Object.entries(positions)) field.move(id, position);
    field.step(1 / 60);
  };
  field.bus.once("bumper.hit", () => field.tune("Pop", "Bumper", { points: 7 }));
  moves({});
  field.restore(field.snapshot());
  field.remove("Gone");
  field.add("Late", bumper([-4, 1, 0]));
  field.teleport("Two", [-9, 0, 0]);
  moves({});
  field.bus.emit("ballReset.request", { entityId: "Two", position: [0, 3, 0] });
  moves({ Ball: [0, 1, 8.2], Two: [5, 1, 0] });
  return { snapshot: field.snapshot(), recording: recorder.stop() };
}
