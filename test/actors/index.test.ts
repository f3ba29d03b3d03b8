// The index, the slack and the grids may only save work. This plays random layouts against a
// plain loop over every pair, written from the rules alone.
import * as fc from "fast-check";
import { createPlayfield } from "playfield";
import { expect, test } from "vitest";
import { ball, bumper, net } from "../support/entities.ts";

const AXES = { xz: [0, 2], xy: [0, 1], yz: [1, 2] };
const real = (min, max) =>
  fc.integer({ min: 0, max: 1e6 }).map((n) => min + ((max - min) * n) / 1_000_003 + 1e-7 * Math.PI);
const vector = (reach) =>
  fc
    .tuple(real(-reach, reach), real(-reach, reach), real(-reach, reach))
    .map((parts) => [...parts]);
const size = real(-3, 3.5).map(Math.exp);

const zone = fc.record({
  at: vector(20),
  radius: size,
  extent: fc.tuple(size, size, size),
  kind: fc.constantFrom("xz", "xy", "yz", "box"),
});
const runner = fc.record({
  at: vector(20),
  heading: vector(1),
  speed: real(-4, 3).map(Math.exp),
  turn: real(-0.3, 0.3),
});

function distanceToPath(centre, from, to, axes) {
  const step = axes.map((axis) => to[axis] - from[axis]);
  const offset = axes.map((axis) => centre[axis] - from[axis]);
  const along = (offset[0] * step[0] + offset[1] * step[1]) / (step[0] ** 2 + step[1] ** 2) || 0;
  const t = Math.max(0, Math.min(1, along));
  return Math.hypot(offset[0] - step[0] * t, offset[1] - step[1] * t);
}

function meetsBox({ at, extent }, from, to) {
  const spans = at.map((middle, axis) =>
    [-1, 1]
      .map((side) => (middle + (side * extent[axis]) / 2 - from[axis]) / (to[axis] - from[axis]))
      .toSorted((a, b) => a - b),
  );
  return (
    Math.max(0, ...spans.map(([enter]) => enter)) <= Math.min(1, ...spans.map(([, leave]) => leave))
  );
}

const touches = (it, from, to) =>
  it.kind === "box"
    ? meetsBox(it, from, to)
    : distanceToPath(it.at, from, to, AXES[it.kind]) <= it.radius;
const holds = (it, point) =>
  it.kind === "box"
    ? meetsBox(it, point, point)
    : distanceToPath(it.at, point, point, AXES[it.kind]) < it.radius * 1.3;

test("the index finds exactly the entries that a loop over every pair finds", async () => {
  let total = 0;
  const layout = [
    fc.array(zone, { minLength: 1, maxLength: 40, size: "max" }),
    fc.array(runner, { minLength: 1, maxLength: 4 }),
    fc.constantFrom(0, 1e6),
  ];
  const property = fc.property(...layout, (zonesNear, runners, far) => {
    const shift = (point) => point.map((part) => part + far);
    const zones = zonesNear.map((it) => ({ ...it, at: shift(it.at) }));
    const balls = runners.map((it) => ({ ...it, at: shift(it.at), within: new Set() }));
    const entities = [
      ...zones.map(({ at, radius, extent, kind }, id) => [
        `zone ${id}`,
        kind === "box"
          ? net({ ballEntity: "", ballTag: "ball", center: at, size: extent, cooldown: 0 })
          : bumper(at, { plane: kind, hitRadius: radius, releaseRadius: radius * 1.3 }),
      ]),
      ...balls.map(({ at }, id) => [
        `ball ${id}`,
        { tags: ["ball"], components: { MeshPrimitive: { position: at, diameter: 50 } } },
      ]),
    ];
    using field = createPlayfield(Object.fromEntries(entities));
    const [found, expected] = [[], []];
    field.bus.on("bumper.hit", ({ ballId, bumperId }) =>
      found.push(`${field.time} ${ballId} ${bumperId}`),
    );
    field.bus.on("goal.scored", ({ triggerEntityId, goalEntityId }) =>
      found.push(`${field.time} ${triggerEntityId} ${goalEntityId}`),
    );

    for (let step = 1; step <= 150; step++) {
      const moved = step % 10 === 0 ? zones[step % zones.length] : undefined;
      if (moved) {
        moved.at = moved.at.map((part) => part + 1.7);
        const id = `zone ${zones.indexOf(moved)}`;
        if (moved.kind === "box") field.tune(id, "Goal", { center: moved.at });
        else field.move(id, moved.at);
      }
      for (const [id, it] of balls.entries()) {
        const from = it.at;
        const [x, y, z] = it.heading.map((part, axis) =>
          Math.abs(from[axis] - far) > 25 ? -Math.sign(from[axis] - far) * Math.abs(part) : part,
        );
        it.heading = [
          x * Math.cos(it.turn) - z * Math.sin(it.turn),
          y,
          x * Math.sin(it.turn) + z * Math.cos(it.turn),
        ];
        it.at = from.map((part, axis) => part + it.heading[axis] * it.speed);
        field.move(`ball ${id}`, it.at);
        for (const [zoneId, other] of zones.entries()) {
          const start = step === 1 || other === moved ? it.at : from;
          const enters = !it.within.has(other) && touches(other, start, it.at);
          if (enters) expected.push(`${step} ball ${id} zone ${zoneId}`);
          if (enters) it.within.add(other);
          if (!holds(other, it.at)) it.within.delete(other);
        }
      }
      field.step(1);
    }
    expect(found.toSorted()).toEqual(expected.toSorted());
    total += expected.length;
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: Number(process.env.FUZZ_RUNS ?? 150),
    endOnFailure: true,
  });
  expect(total).toBeGreaterThan(3000);
});

test.each([0, 1e-300, 1e150, Number.MAX_VALUE])(
  "a goal of size %d and a bumper of that radius score",
  (extent) => {
    using field = createPlayfield({
      Ball: { tags: ["ball"], components: { MeshPrimitive: { position: [3, 3, 3] } } },
      Net: net({ center: [3, 3, 3], size: [extent, extent, extent] }),
      Pop: bumper([3, 0, 3], { hitRadius: extent }),
      Score: { components: { Score: {} } },
    });
    field.step(0);
    expect(field.scores()).toEqual({ Player: 101 });
  },
);

test.each([
  [1.399, 1],
  [1.401, 0],
])("a ball that passes %d from a bumper in long steps hits %d times", (offset, hits) => {
  // Each start puts the samples at other places on either side of the bumper.
  for (let start = -9; start < -8; start += 1 / 64) {
    using field = createPlayfield({ Ball: ball([start, 0, offset]), Pop: bumper([0, 0, 0]) });
    let count = 0;
    field.bus.on("bumper.hit", () => count++);
    for (let x = start; x < 9; x++) {
      field.move("Ball", [x, 0, offset]);
      field.step(1 / 60);
    }
    expect(count).toBe(hits);
  }
});
