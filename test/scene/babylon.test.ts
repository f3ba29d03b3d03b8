import "@babylonjs/core/Meshes/instancedMesh.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { record, replay } from "playfield";
import { attachPlayfield } from "playfield/babylon";
import { describe, expect, test } from "vitest";
import { ball, bumper, net } from "../support/entities.ts";
import { adapters, onStage, stageFor } from "../support/game.ts";
import { marketScenes } from "../support/market-scenes.ts";

const IN_THE_NET = new Vector3(0, 1, 8);
const sphere = (name, { scene }) => CreateSphere(name, { diameter: 1, segments: 4 }, scene);

describe.each(Object.entries(adapters))(
  "BabylonJS Market's examples, with the %s adapter",
  (_name, open) => {
    test.each(Object.entries(marketScenes))("%s loads as it is", (_example, scene) => {
      const { field, steps } = open(scene);
      steps(5);
      expect(Object.keys(field.scene().entities)).toEqual(Object.keys(scene));
    });

    test("play together", () => {
      const { field, visit, count } = open({
        name: "All",
        version: 3,
        entities: Object.assign({}, ...Object.values(marketScenes)),
      });
      visit("Ball", [0, 1, 0], [0, 1, 4], [0, 1, 8]);
      expect(field.scores()).toEqual({ Player: 501 });
      expect(count("ballReset.performed")).toBe(1);
    });
  },
);

describe("a goal's ball is", () => {
  const kinds = {
    "a mesh of that name": (stage) => sphere("Ball", stage),
    "an instance": (stage) => sphere("source", stage).createInstance("Ball"),
    "a bare transform node": ({ scene }) => new TransformNode("Ball", scene),
    "a child of a scaled parent": (stage) => {
      const parent = new TransformNode("rig", stage.scene);
      parent.position.set(4, 0, -3);
      parent.scaling.setAll(2);
      return Object.assign(sphere("Ball", stage), { parent });
    },
    "a mesh with a pivot": (stage) => {
      const mesh = sphere("Ball", stage);
      mesh.setPivotPoint(new Vector3(0.1, 0, 0));
      mesh.rotation.y = 2;
      return mesh;
    },
  };

  test.each(Object.entries(kinds))("%s", (_kind, create) => {
    const stage = stageFor();
    const node = create(stage);
    const { count } = onStage(stage, { Net: net({ resetBallOnScore: true }) });
    stage.render();
    node.setAbsolutePosition(IN_THE_NET);
    stage.render(3);
    expect(count("goal.scored")).toBe(1);
    expect(Vector3.Distance(node.getAbsolutePosition(), new Vector3(0, 2, 0))).toBeLessThan(1e-5);
  });

  test("the node in options.nodes, before one of that name", () => {
    const stage = stageFor();
    const [named, given] = [sphere("Ball", stage), sphere("other", stage)];
    const { count } = onStage(stage, { Net: net() }, { nodes: { Ball: given } });
    for (const [node, goals] of [
      [named, 0],
      [given, 1],
    ]) {
      node.position.copyFrom(IN_THE_NET);
      stage.render();
      expect(count("goal.scored")).toBe(goals);
    }
  });

  test("a node that appears later, is renamed later, or replaces a disposed one", () => {
    const stage = stageFor();
    const { count } = onStage(stage, { Net: net({ cooldown: 0 }) });
    stage.render(2);
    const first = sphere("Ball", stage);
    first.position.copyFrom(IN_THE_NET);
    stage.render();
    expect(count("goal.scored")).toBe(1);

    first.dispose();
    const second = sphere("imported", stage);
    stage.render(2);
    second.name = "Ball";
    stage.render(31);
    second.position.copyFrom(IN_THE_NET);
    stage.render();
    expect(count("goal.scored")).toBe(2);
  });

  test("bound by meshprimitive.created, with no sweep from the old mesh, until meshprimitive.disposed", () => {
    const stage = stageFor();
    const [before, after] = [sphere("Ball", stage), sphere("other", stage)];
    before.position.set(0, 1, 7);
    after.position.set(0, 1, 9);
    const { field, count, payloads } = onStage(stage, { Net: net({ cooldown: 0 }) });
    stage.render();
    field.bus.emit("meshprimitive.created", { entityId: "Ball", handle: after });
    stage.render();
    expect(payloads("meshprimitive.created")[0].handle).toBe(after);
    expect(count("goal.scored")).toBe(0);

    after.position.z = 7;
    stage.render();
    field.bus.emit("meshprimitive.disposed", { entityId: "Ball" });
    after.position.z = before.position.z = 8;
    stage.render(40);
    expect(count("goal.scored")).toBe(1);
  });

  test("out of play while disabled, and scores nothing by blinking in the net", () => {
    const stage = stageFor();
    const mesh = sphere("Ball", stage);
    const { count } = onStage(stage, { Net: net({ cooldown: 0 }) });
    mesh.position.copyFrom(IN_THE_NET);
    for (const [isEnabled, goals] of [
      [false, 0],
      [true, 1],
      [false, 1],
      [true, 1],
    ]) {
      mesh.setEnabled(isEnabled);
      stage.render(2);
      expect(count("goal.scored")).toBe(goals);
    }
  });

  test("measured from its mesh, as scaled", () => {
    const stage = stageFor();
    const mesh = sphere("Ball", stage);
    const { count } = onStage(stage, { Net: net({ cooldown: 0 }) });
    const stride = () => {
      for (const z of [0, 0, 16]) {
        mesh.position.set(0, 1, z);
        stage.render(80);
      }
      return count("goal.scored");
    };
    expect(stride()).toBe(0);
    mesh.scaling.setAll(5);
    stage.render(40);
    expect(stride()).toBe(2);
  });
});

describe("a bumper is where its node is", () => {
  const scene = { Ball: ball([9, 0, 0]), Pop: { components: { Bumper: {} } } };

  test.each([
    ["a mesh", (stage) => sphere("Pop", stage)],
    ["a bare transform node", (stage) => new TransformNode("Pop", stage.scene)],
    [
      "a mesh's parent",
      (stage) => (sphere("Pop", stage).parent = new TransformNode("rig", stage.scene)),
    ],
  ])("when the game moves %s", (_name, create) => {
    const stage = stageFor();
    const node = create(stage);
    const { count } = onStage(stage, scene);
    stage.render(300);
    node.position.x = 9;
    stage.render();
    expect(count("bumper.hit")).toBe(1);
  });

  test("and not where it was a moment ago, before any render", () => {
    const stage = stageFor();
    const mesh = sphere("Pop", stage);
    const { visit, count } = onStage(stage, scene);
    visit("Ball", [3, 0, 0]);
    mesh.position.z = 20;
    visit("Ball", [0, 0, 0]);
    expect(count("bumper.hit")).toBe(0);
    visit("Ball", [0, 0, 20]);
    expect(count("bumper.hit")).toBe(1);
  });

  test.each([
    ["disabled", (mesh) => mesh.setEnabled(false)],
    ["disposed", (mesh) => mesh.dispose()],
  ])("and nowhere once that is %s", (_name, takeAway) => {
    const stage = stageFor();
    const { field, visit, count } = onStage(stage, {
      Ball: ball([9, 0, 0]),
      Pop: bumper([0, 0, 0]),
    });
    stage.render();
    takeAway(field.handle("Pop"));
    visit("Ball", [3, 0, 0], [0, 0, 0]);
    expect(count("bumper.hit")).toBe(0);
  });
});

describe("a MeshPrimitive", () => {
  const build = (MeshPrimitive) =>
    onStage(stageFor(), { It: { components: { MeshPrimitive } } }).field.handle("It");

  test.each([
    [{}, [1, 1, 1]],
    [{ width: 2, height: 3, depth: 4 }, [2, 3, 4]],
    [{ primitive: "sphere", radius: 2 }, [4, 4, 4]],
    [{ primitive: "cylinder", diameter: 2, height: 3 }, [2, 3, 2]],
    [{ primitive: "cylinder", diameterTop: 0, diameterBottom: 4, tessellation: 8 }, [4, 1, 4]],
    [{ primitive: "capsule", radius: 1, height: 5 }, [2, 5, 2]],
    [{ primitive: "ground", width: 6, depth: 8 }, [6, 0, 8]],
    [{ primitive: "plane", width: 6, height: 2 }, [6, 2, 0]],
    [{ primitive: "torus", diameter: 4 }, [4.3, 0.3, 4.3]],
    [{ primitive: "disc", diameter: 4 }, [4, 4, 0]],
  ])("%j has the size %j", (props, size) => {
    const { extendSize } = build(props).getBoundingInfo().boundingBox;
    expect(extendSize.scale(2).asArray()).toEqual(size.map((part) => expect.closeTo(part, 1)));
  });

  test("has its place, turn, visibility and colours", () => {
    const material = { emissiveColor: [0, 1, 0], specularColor: { r: 0, g: 0, b: 1 }, alpha: 0.5 };
    const mesh = build({
      position: { x: 1, y: 2, z: 3 },
      rotation: [0, 1, 0],
      visible: false,
      color: "#ff0000",
      material,
    });
    expect([mesh.position.asArray(), mesh.rotation.y, mesh.isVisible]).toEqual([
      [1, 2, 3],
      1,
      false,
    ]);
    const { diffuseColor, emissiveColor, specularColor, alpha } = mesh.material;
    expect([diffuseColor.r, emissiveColor.g, specularColor.b, alpha]).toEqual([1, 1, 1, 0.5]);
  });
});

describe("disposal", () => {
  const scene = {
    ...marketScenes.bumper,
    Ball: ball([5, 1, 0], { Physics: {} }),
    Own: { components: { Bumper: {} } },
    Net: net(),
  };

  test("removes what was built, and nothing that the game added to it", () => {
    const stage = stageFor({ gravity: [0, 0, 0] });
    const { field } = onStage(stage, scene);
    const built = field.handle("Bumper_Center");
    const hat = Object.assign(CreateBox("hat", {}, stage.scene), { parent: built });
    const paint = (built.material = new StandardMaterial("paint", stage.scene));
    field.dispose();
    expect(stage.scene.meshes).toEqual([hat]);
    expect(stage.scene.materials).toEqual([paint]);
  });

  test("1,000 times over leaves no observer, mesh, material or body behind", async () => {
    const stage = stageFor({ gravity: [0, 0, 0] });
    const own = sphere("Own", stage);
    const { body } = new PhysicsAggregate(own, PhysicsShapeType.SPHERE, { mass: 0 });
    const observersOf = (owner) =>
      Object.entries(owner).flatMap(([key, value]) =>
        value?.observers?.length ? [[key, value.observers.length]] : [],
      );
    // Babylon takes observers away on a timer.
    const census = async () => {
      await new Promise((resolve) => setTimeout(resolve, 20));
      const { meshes, materials, geometries } = stage.scene;
      return {
        counts: [meshes, materials, geometries, stage.scene.getPhysicsEngine().getBodies()].map(
          (list) => list.length,
        ),
        observers: [
          stage.scene,
          stage.plugin,
          own,
          {
            enabled: own.onEffectiveEnabledStateChangedObservable,
            disposed: own.onDisposeObservable,
          },
        ].map(observersOf),
        mask: body.getEventMask(),
      };
    };
    stage.render();
    const before = await census();
    for (let round = 0; round < 1000; round++) {
      using field = attachPlayfield(stage.scene, {
        ...scene,
        Ball: ball([5, 1, 0], { Physics: {}, MeshPrimitive: { primitive: "sphere", segments: 2 } }),
      });
      field.step(0);
      if (round % 100 === 0) stage.render();
    }
    expect(await census()).toEqual(before);
  });

  test("of the Babylon scene disposes the playfield", () => {
    const stage = stageFor({ gravity: [0, 0, 0] });
    const { field } = onStage(stage, scene);
    stage.render();
    stage.scene.dispose();
    expect(() => field.step(0)).toThrow("disposed");
    expect(() => attachPlayfield(stage.scene, scene)).toThrow("live Babylon scene");
  });

  test("from a listener leaves the game's own observers running", () => {
    const stage = stageFor({ gravity: [0, 0, 0] });
    const { field } = onStage(stage, { Ball: ball([0, 1, 8], { Physics: {} }), Net: net() });
    let steps = 0;
    stage.scene.onAfterPhysicsObservable.add(() => steps++);
    field.bus.on("goal.scored", () => field.dispose());
    stage.render(3);
    expect([steps, stage.scene.meshes.length]).toEqual([3, 0]);
  });
});

test("two playfields share a scene and a ball", () => {
  const stage = stageFor();
  const mesh = sphere("Ball", stage);
  const games = [
    onStage(stage, { Net: net({ cooldown: 0 }) }),
    onStage(stage, { Net: net({ cooldown: 0 }) }),
  ];
  for (const z of [8, 0, 8]) {
    mesh.position.set(0, 1, z);
    stage.render();
    games[0].field.dispose();
  }
  expect(games.map(({ count }) => count("goal.scored"))).toEqual([1, 2]);
});

test("what is not a node is refused", () => {
  const stage = stageFor();
  expect(() => attachPlayfield(stage.scene, {}, { nodes: { Ball: null } })).toThrow(
    '"Ball" is null, but must be a mesh',
  );
  const { field, warnings } = onStage(stage, { Net: net() });
  field.bus.emit("meshprimitive.created", { entityId: "Ball", handle: "Ball" });
  stage.render();
  expect(warnings).toEqual([expect.stringContaining("is no mesh")]);
});

describe("a listener that takes a node out of play is obeyed in the same step, and in a replay:", () => {
  function play(scene, listen, moves) {
    const stage = stageFor();
    const game = onStage(stage, scene);
    const recorder = record(game.field);
    listen(game.field, stage);
    for (const positions of [{}, moves, {}]) {
      for (const [id, position] of Object.entries(positions)) game.field.move(id, position);
      stage.render();
    }
    const types = (events) => events.map(({ type }) => type);
    expect(types(replay(JSON.parse(JSON.stringify(recorder.stop()))))).toEqual(types(game.events));
    return game;
  }

  test.each([
    ["disposed of", (node) => node.dispose()],
    ["disabled", (node) => node.setEnabled(false)],
  ])("a brick that is %s pays once, and such a ball scores no more", (_name, takeAway) => {
    const bricks = play(
      { One: ball([3, 0, 0]), Two: ball([-3, 0, 0]), Brick: bumper([0, 0, 0]) },
      (field) => field.bus.on("bumper.hit", () => takeAway(field.handle("Brick"))),
      { One: [1, 0, 0], Two: [-1, 0, 0] },
    );
    const goals = play(
      { Ball: ball([0, 1, 7]), Net: net(), Behind: net({ center: [0, 1, 10] }) },
      (field) => field.bus.on("goal.scored", () => takeAway(field.handle("Ball"))),
      { Ball: [0, 1, 10] },
    );
    expect([bricks.count("bumper.hit"), goals.count("goal.scored")]).toEqual([1, 1]);
  });

  test("a ball that is given another mesh is not taken for lost", () => {
    const { count } = play(
      { Ball: ball([3, 0, 0], { BallReset: {} }), Pop: bumper([0, 0, 0]) },
      (field, stage) =>
        field.bus.once("bumper.hit", () =>
          field.bus.emit("meshprimitive.created", {
            entityId: "Ball",
            handle: sphere("gold", stage),
          }),
        ),
      { Ball: [1, 0, 0] },
    );
    expect([count("bumper.hit"), count("ballReset.performed")]).toEqual([1, 0]);
  });
});

describe("restore", () => {
  const bricks = { Ball: ball([3, 0, 0]), Brick: bumper([0, 0, 0]) };

  test.each([
    ["disposed of", (node) => node.dispose()],
    ["disabled", (node) => node.setEnabled(false)],
  ])("keeps away a bumper that was %s, and brings back one that was not yet", (_name, takeAway) => {
    const [first, second] = [adapters.Babylon(bricks), adapters.Babylon(bricks)];
    first.steps();
    const before = first.field.snapshot();
    takeAway(first.field.handle("Brick"));
    second.field.restore(first.field.snapshot());
    first.field.restore(before);
    for (const { visit } of [first, second]) visit("Ball", [1, 0, 0]);
    expect([first.count("bumper.hit"), second.count("bumper.hit")]).toEqual([1, 0]);
  });

  test("places a ball whose parent comes after it", () => {
    const { field, steps } = adapters.Babylon({
      Ball: ball([0, 1, 0]),
      Tray: { components: { MeshPrimitive: {} } },
      Net: net(),
    });
    field.handle("Ball").parent = field.handle("Tray");
    steps();
    const snapshot = field.snapshot();
    field.move("Tray", [5, 0, 0]);
    field.restore(snapshot);
    expect(field.position("Ball")).toEqual([0, 1, 0]);
  });
});

test("a ball is not stuck for the time that it was disabled", () => {
  const { field, steps, events } = adapters.Babylon({
    Ball: ball([5, 1, 0], { BallReset: { stuckAfter: 1 } }),
  });
  for (const [isEnabled, count] of [
    [true, 30],
    [false, 90],
    [true, 30],
  ]) {
    field.handle("Ball").setEnabled(isEnabled);
    steps(count);
  }
  expect(events).toEqual([]);
});

test("declaring a ball that a goal already watches does not score it again", () => {
  const stage = stageFor();
  sphere("Ball", stage).position.copyFrom(IN_THE_NET);
  const { field, count } = onStage(stage, { Net: net({ cooldown: 0 }) });
  stage.render(2);
  field.add("Ball", { tags: ["ball"] });
  stage.render(2);
  expect([count("goal.scored"), field.actor("Net", "Goal").getSnapshot().value]).toEqual([
    1,
    "inside",
  ]);
});

describe("a ball that has been in play is still read where it is after", () => {
  const changes = {
    "it gets a new position vector": (mesh) => (mesh.position = IN_THE_NET.clone()),
    "it gets a parent": (mesh) => {
      mesh.parent = new TransformNode("hand", mesh.getScene());
      mesh.parent.position.copyFrom(IN_THE_NET);
    },
    "it is turned about a new pivot": (mesh) => {
      mesh.setPivotPoint(IN_THE_NET.scale(0.5));
      mesh.rotation.x = Math.PI;
    },
    "its matrix is frozen": (mesh) =>
      mesh.freezeWorldMatrix(Matrix.Translation(...IN_THE_NET.asArray())),
  };

  test.each(Object.entries(changes))("%s", (_change, change) => {
    const stage = stageFor();
    const mesh = sphere("Ball", stage);
    const { count } = onStage(stage, { Net: net() });
    stage.render(3);
    change(mesh);
    stage.render(3);
    expect(count("goal.scored")).toBe(1);
  });
});

test("a ball that cannot be read is reported, and the others play on", () => {
  const stage = stageFor();
  const [good, broken] = ["Ball", "Other"].map((name) => sphere(name, stage));
  const errors = [];
  const scene = { Net: net(), Far: net({ ballEntity: "Other" }) };
  using field = attachPlayfield(stage.scene, scene, { onError: (error) => errors.push(error) });
  let goals = 0;
  field.bus.on("goal.scored", () => goals++);
  field.step(1 / 60);
  broken.position = undefined;
  good.position.copyFrom(IN_THE_NET);
  field.step(1 / 60);
  broken.position = Vector3.Zero();
  expect(goals).toBe(1);
  expect(errors).toEqual([expect.any(TypeError)]);
});

test("balls follow their own parents, which have moved since the last render", () => {
  const stage = stageFor();
  const [left, right] = ["left", "right"].map((name) => new TransformNode(name, stage.scene));
  const parents = { A: left, B: left, C: right, D: left };
  const scene = {};
  for (const [id, parent] of Object.entries(parents)) {
    sphere(id, stage).parent = parent;
    scene[`Net ${id}`] = net({ ballEntity: id });
  }
  const { steps, payloads } = onStage(stage, scene);
  const scorers = () => payloads("goal.scored").map(({ triggerEntityId }) => triggerEntityId);
  steps(2);
  right.position.copyFrom(IN_THE_NET);
  steps();
  expect(scorers()).toEqual(["C"]);
  left.position.copyFrom(IN_THE_NET);
  steps();
  expect(scorers()).toEqual(["C", "A", "B", "D"]);
});
