// No path may fail, or warn, on a sound scene.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { parseScene } from "playfield";
import { modelPaths } from "playfield/testing";
import { describe, expect, test } from "vitest";
import { ball, bumper, net, score } from "../support/entities.ts";
import { headless, onStage, stageFor } from "../support/game.ts";

const sized = (diameter, position, BallReset = {}) => ({
  tags: ["ball"],
  components: {
    MeshPrimitive: { primitive: "sphere", diameter, position },
    BallReset,
    Physics: {},
  },
});

const scenes = {
  "bumpers that overlap each other, a goal and the ball": {
    Ball: ball([0, 1, 0], { BallReset: { stuckAfter: 0.5, velocity: [0, 0, 900] } }),
    Other: ball([0.5, 1, 0]),
    Third: ball([0, 1, 0.5]),
    Net: net({ center: [1, 1, 1], resetBallOnScore: true, resetPosition: [0, 1, 0] }),
    ...Object.fromEntries([0, 1, 2, 3, 4].map((at) => [`Pin${at}`, bumper([at / 2, 1, 0])])),
    Board: score({ scores: { Player: 5 }, maxScore: 5 }),
  },
  "goals that stand on the bounds, and take one side only": {
    Ball: ball([0, 1, 0], { BallReset: { boundaryZ: 10, goalDelay: 1 } }),
    North: net({ center: [0, 1, 11], size: [4, 90, 2], entry: "+z" }),
    South: net({ center: [0, 1, -9], size: [4, 3, 2], entry: "-z", wholeBall: true }),
    Drain: net({ center: [400, -6, 0], size: [1000, 2, 1000], ballTag: "ball" }),
  },
  "a hole, no cooldowns, and everything switched off": {
    Ball: ball([5, 1, 0], {
      BallReset: {
        enabled: false,
        resetOnGoal: false,
        cooldown: 0,
        centerHoleRadius: 3,
        defaultPosition: [5, 1, 0],
      },
    }),
    Net: net({ enabled: false, cooldown: 0, entry: "-y" }),
    Post: bumper([3, 1, 0], { enabled: false, hitRadius: 3 }),
  },
  "a tiny ball": {
    Ball: sized(0.005, [0, 1, 0]),
    Net: net({ size: [4, 3, 0], entry: "+z", wholeBall: true }),
    Post: bumper([5, 1, 0], { hitRadius: 0.02, releaseRadius: 2 }),
  },
  "a huge ball, far from the origin": {
    Ball: sized(185, [0, 93, 0], { boundaryX: 4096, boundaryZ: 6000, maxY: 2044 }),
    Net: net({ center: [0, 321, 5560], size: [1786, 642, 880], entry: "+z", wholeBall: true }),
    Post: bumper([3000.3, 93, -4000.7]),
  },
  "an upright board": {
    Ball: ball([0, 9, 0], { BallReset: { boundaryZ: 0.5, boundaryX: 6, respawnAt: "default" } }),
    Peg: bumper([5.5, 4, 0], { plane: "xy", height: 0.2 }),
    Side: bumper([0, 4, 0], { plane: "yz", height: 0 }),
    Cup: net({ ballEntity: "", ballTag: "ball", center: [0, 0, 0], entry: "-y" }),
  },
  "several mechanics on one entity, and no ball yet": {
    All: {
      components: {
        ...bumper([0, 1, 8]).components,
        ...score().components,
        ...net({ ballEntity: "", ballTag: "ball" }).components,
      },
    },
  },
};
const root = join(import.meta.dirname, "../..");
for (const file of globSync(["scenes/*.json", "examples/playground/games/*/scene.json"], {
  cwd: root,
})) {
  scenes[file] = parseScene(readFileSync(join(root, file), "utf8"));
}

describe.each(Object.entries(scenes))("%s", (_, scene) => {
  const opens = {
    headless: () => headless(scene),
    "in Babylon with Havok": () => onStage(stageFor({ gravity: [0, -9.81, 0] }), scene),
  };
  test.each(Object.entries(opens))("passes %s", (_, open) => {
    const paths = modelPaths(scene);
    const { field, warnings } = open();
    const before = [...warnings];
    for (const path of paths) path.run(field);
    expect(paths.unreached).toEqual([]);
    expect(warnings.filter((warning) => !warning.includes("no entity is tagged"))).toEqual(before);
  });
});

test("the game's own nodes are found, measured and put back, in a game under way", () => {
  const stage = stageFor({ gravity: [0, -9.81, 0] });
  const table = new TransformNode("Table", stage.scene);
  table.position.set(7.3, 0.1, -3.9);
  table.rotation.y = 0.7;
  const post = CreateBox("Post", {}, stage.scene);
  post.parent = table;
  post.position.set(2, 1, 2);
  const marble = CreateSphere("Marble", { diameter: 0.1 }, stage.scene);
  marble.parent = table;
  const { body } = new PhysicsAggregate(marble, PhysicsShapeType.SPHERE, { mass: 1 }, stage.scene);
  body.setLinearVelocity(new Vector3(3, 0, 0));
  const scene = {
    Ball: { tags: ["ball"], components: { BallReset: {} } },
    Post: { components: { Bumper: {} } },
    Net: net({ entry: "+z", wholeBall: true, resetBallOnScore: true }),
    Board: score(),
  };
  const { field } = onStage(stage, scene, { nodes: { Ball: marble } });
  field.bus.emit("score.add", { ownerEntity: "Red" });
  field.bus.emit("ballReset.request", {});
  stage.render(20);
  const [position, meshes] = [field.position("Ball"), stage.scene.meshes.length];

  for (const path of modelPaths(scene)) path.run(field);

  expect(field.position("Ball")).toEqual(position.map((part) => expect.closeTo(part, 3)));
  expect(body.getLinearVelocity().y).toBeLessThan(-1);
  expect(field.scores()).toEqual({ Red: 1 });
  expect(stage.scene.meshes).toHaveLength(meshes);
});

test("2,000 bumpers of mixed sizes make a few dozen paths, which visit them all", () => {
  const scene = { Ball: ball([0, 1, 0]), Other: ball([1, 1, 0]) };
  for (let at = 0; at < 2000; at++) {
    scene[`Pin${at}`] = bumper([at % 50, 1, Math.floor(at / 50)], { hitRadius: 0.3 + at / 4000 });
  }
  const paths = modelPaths(scene);
  expect(paths.length).toBeLessThan(40);
  const { field, payloads } = headless(scene);
  for (const path of paths) path.run(field);
  expect(new Set(payloads("bumper.hit").map(({ bumperId }) => bumperId)).size).toBe(2000);
});
