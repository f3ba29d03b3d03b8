import { createMemoryAdapter, createPlayfield, PlayfieldError } from "playfield";
import { modelPaths } from "playfield/testing";
import { expect, test } from "vitest";
import { ball, bumper, net } from "../support/entities.ts";
import { everyMechanic } from "./scene.ts";

/** The message of each path that fails, by the path's name. */
function failures(scene, open) {
  const found = new Map();
  for (const path of modelPaths(scene)) {
    try {
      path.run(open());
    } catch (error) {
      expect(error).toBeInstanceOf(PlayfieldError);
      found.set(path.name, error.message);
    }
  }
  return found;
}

const mechanicsIn = (found) => new Set(found.keys().map((name) => name.split(" ")[0]));

test("an adapter that drops teleports fails", () => {
  // As a physics body does when only its mesh is moved: long moves are undone.
  const memory = createMemoryAdapter();
  const adapter = {
    ...memory,
    setMeshPosition(handle, x, y, z) {
      const isFar = Math.hypot(x - handle.x, y - handle.y, z - handle.z) > 2;
      if (!isFar) memory.setMeshPosition(handle, x, y, z);
    },
  };
  const found = failures(everyMechanic, () => createPlayfield(everyMechanic, { adapter }));
  expect(mechanicsIn(found)).toEqual(new Set(["BallReset", "Goal", "Bumper"]));
  expect(found.get("Goal Net: Ball enters the box, Ball leaves the box, wait → idle")).toContain(
    '"Ball" should be at [-2.125, 1, 8], but is at [0, 1, 0].',
  );
});

test("an adapter that samples a step late fails, though it reports the right positions between steps", () => {
  function open() {
    const memory = createMemoryAdapter();
    const lastSeen = new Map();
    let sampling = new Set();
    const adapter = {
      ...memory,
      beforeStep: () =>
        (sampling = new Set(
          ["Ball", "spare ball"].filter((id) => field.has(id)).map((id) => field.handle(id)),
        )),
      getMeshWorldPosition(handle, out) {
        if (!sampling.delete(handle)) return memory.getMeshWorldPosition(handle, out);
        memory.getMeshWorldPosition(lastSeen.get(handle) ?? handle, out);
        lastSeen.set(handle, { ...handle });
      },
    };
    const field = createPlayfield(everyMechanic, { adapter });
    return field;
  }
  const found = failures(everyMechanic, open);
  expect(mechanicsIn(found)).toEqual(new Set(["BallReset", "Goal", "Bumper"]));
  const message = found.get("Goal Net: Ball enters the box, Ball leaves the box, wait → idle");
  expect(message).toMatch(/1\. Ball enters the box\nThe last step/);
  expect(message).toMatch(/Expected goal\.scored .* but heard no event/);
});

test("a goal so far out of bounds that the ball resets on its way fails", () => {
  const scene = { Ball: ball([0, 1, 0], { BallReset: {} }), Net: net({ center: [0, 1, 50] }) };
  const found = failures(scene, () => createPlayfield(scene));
  expect(mechanicsIn(found)).toEqual(new Set(["Goal"]));
  expect(found.get("Goal Net: Ball enters the box, Ball leaves the box, wait → idle"))
    .toMatchInlineSnapshot(`
    "Goal on "Net" does not follow its model. The shortest path that shows it:
      1. Ball enters the box
    The last step got as far as teleport("Ball", [-2.125, 1, 50]), step(0.002). Then:
      - "Ball" should be at [-2.125, 1, 50], but is at [-2.125, 1, 33].
      - Expected no event, but heard ballReset.performed {"entityId":"Ball","position":[-2.125,1,33],"reason":"boundaryZ","totalResets":1}."
  `);
});

test("a goal whose only way in is out of bounds fails", () => {
  const goal = net({ center: [0, 1, 35], entry: "-z" });
  const scene = { Ball: ball([0, 1, 0], { BallReset: {} }), Net: goal };
  expect(mechanicsIn(failures(scene, () => createPlayfield(scene)))).toEqual(new Set(["Goal"]));
});

test("one stray among many bumpers fails, by name", () => {
  const scene = { Ball: ball([0, 1, 0], { BallReset: {} }) };
  for (let at = 0; at < 20; at++) scene[`Pin${at}`] = bumper([at === 13 ? 80 : at, 1, 5]);
  const found = failures(scene, () => createPlayfield(scene));
  expect([...found.keys()]).toEqual(["Bumper: 19 more, once each"]);
  expect([...found.values()][0]).toContain('Bumper on "Pin13" does not follow its model');
});

test("a failure leaves out the steps that it does not need", () => {
  const scene = { Ball: ball([0, 1, 0]), Net: net() };
  const field = createPlayfield(scene);
  field.bus.on("goal.reset", () => field.teleport("Ball", [9, 9, 9]));
  const path = modelPaths(scene).find(({ name }) => name.endsWith("the box, goal.reset → idle"));
  expect(path.name).toContain("Ball leaves the box");
  expect(() => path.run(field)).toThrow(/shows it:\n {2}1\. goal\.reset\nThe last step/);
});

test("a playfield made from another scene fails", () => {
  const [path] = modelPaths({ Ball: ball([0, 1, 0]), Net: net({ points: 2 }) });
  const field = createPlayfield({ Ball: ball([0, 1, 0]), Net: net({ points: 3 }) });
  expect(() => path.run(field)).toThrow("context.props.points should be 2, but is 3.");
});
