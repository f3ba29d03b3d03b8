import { createPlayfield } from "playfield";
import { expect, test } from "vitest";
import { ball, bumper, net, score } from "../support/entities.ts";

function heapUsed() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

test("a million steps, with 100,000 balls added and removed, keep the heap flat and the score true", () => {
  const warnings = [];
  using field = createPlayfield(
    {
      Net: net({ ballEntity: "", ballTag: "ball", resetBallOnScore: true }),
      Pop: bumper([0, 0, 3]),
      Score: score(),
    },
    { onWarning: (message) => warnings.push(message) },
  );
  let points = 0;
  field.bus.on("goal.scored", (payload) => (points += payload.points));
  field.bus.on("bumper.hit", (payload) => (points += payload.points));

  let settled;
  for (let serial = 0; serial < 100_000; serial++) {
    if (serial === 20_000) settled = heapUsed();
    const id = `ball ${serial}`;
    // Each leaves with an alarm that would not ring before the end.
    const BallReset = { cooldown: serial % 2 ? 1e6 : 0.5 };
    field.add(id, { ...ball([0, 1, 0], { BallReset }), tags: ["ball", id] });
    for (let z = 0; z < 10; z++) {
      if (z < 9) field.move(id, [0, 1, z]);
      field.step(1 / 60);
    }
    field.remove(id);
  }

  // A leak of 16 bytes a ball would pass this mark.
  expect(heapUsed() - settled).toBeLessThan(1_200_000);
  expect(points).toBe(100_000 * 101);
  expect(field.scores()).toEqual({ Player: points });
  expect(warnings).toEqual([]);
});
