import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import {
  PhysicsMotionType,
  PhysicsShapeType,
} from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { record, replay } from "playfield";
import { describe, expect, test } from "vitest";
import { ball, net, score } from "../support/entities.ts";
import { onStage, stageFor } from "../support/game.ts";
import { enableHavok } from "../support/havok.ts";
import { marketScenes } from "../support/market-scenes.ts";

const WEIGHTLESS = [0, 0, 0];
const bodyOf = (field, id = "Ball") => field.handle(id).physicsBody;
const physicalBall = (position, more = {}) => ball(position, { Physics: {}, ...more });
const near = (vector, digits = 3) => vector.map((part) => expect.closeTo(part, digits));

function shoot(field, from, velocity) {
  field.teleport("Ball", from);
  bodyOf(field).setLinearVelocity(Vector3.FromArray(velocity));
}

function ownBall(scene, parent = null) {
  const mesh = CreateSphere("Ball", { diameter: 1 }, scene);
  mesh.parent = parent;
  return new PhysicsAggregate(mesh, PhysicsShapeType.SPHERE, { mass: 1 });
}

describe("a ball that is put back", () => {
  const parents = {
    "with no parent": () => null,
    "under a moved and turned parent": (scene) => {
      const parent = new TransformNode("rig", scene);
      parent.position.set(3, -2, 5);
      parent.rotation.set(0.3, 1, 0);
      return parent;
    },
  };

  describe.each(Object.entries(parents))("%s", (_name, parentIn) => {
    test.each([
      ["Goal", { Net: net({ resetBallOnScore: true }) }, [0, 2, 0]],
      ["BallReset", { Ball: { components: { BallReset: { boundaryZ: 8 } } } }, [0, 1, 6]],
    ])("by a %s stays there and stops spinning", (_mechanic, scene, spot) => {
      const stage = stageFor({ gravity: WEIGHTLESS });
      const { body, transformNode } = ownBall(stage.scene, parentIn(stage.scene));
      const { field, events } = onStage(stage, scene);
      shoot(field, [0, 1, 3], [0, 0, 20]);
      body.setAngularVelocity(new Vector3(5, 9, 0));
      stage.render(30);
      const heard = events.length;
      stage.render(120);

      expect(heard).toBeGreaterThan(0);
      expect(events).toHaveLength(heard);
      expect(transformNode.getAbsolutePosition().asArray()).toEqual(near(spot));
      expect(body.getLinearVelocity().length()).toBe(0);
      expect(body.getAngularVelocity().length()).toBe(0);
    });
  });

  test.each(["goal.ball.reset", "ballReset.performed"])(
    "keeps a velocity set by a %s listener",
    (type) => {
      const stage = stageFor({ gravity: WEIGHTLESS });
      const { field } = onStage(stage, {
        Ball: physicalBall([0, 1, 8], { BallReset: { velocity: [0, 9, 0] } }),
        Net: net({ resetBallOnScore: true }),
      });
      field.bus.on(type, () => bodyOf(field).setLinearVelocity(new Vector3(4, 0, 0)));
      stage.render(2);
      expect(bodyOf(field).getLinearVelocity().asArray()).toEqual(near([4, 0, 0], 1));
    },
  );

  test.each([
    ["it leaves the bounds", [0, -9, 0]],
    ["the Goal puts it back", [0, 1, 8]],
  ])("is served with BallReset's velocity when %s", (_cause, start) => {
    const stage = stageFor({ gravity: WEIGHTLESS });
    const { field } = onStage(stage, {
      Ball: physicalBall(start, { BallReset: { velocity: [3, 0, 0] } }),
      Net: net({ resetBallOnScore: true }),
    });
    stage.render(61);
    expect(field.position("Ball")[0]).toBeCloseTo(3, 0);
  });

  test("wakes, if it had fallen asleep", () => {
    const stage = stageFor({ gravity: [0, -10, 0] });
    const floor = {
      MeshPrimitive: { primitive: "ground", width: 9, depth: 9 },
      Physics: { shapeType: "box", mass: 0 },
    };
    const { field } = onStage(stage, {
      Ball: physicalBall([0, 0.5, 0]),
      Floor: { components: floor },
    });
    stage.render(600);
    field.teleport("Ball", [1, 5, 0]);
    stage.render(400);
    expect(field.position("Ball")).toEqual(near([1, 0.5, 0], 1));
  });
});

test("100 of 100 shots at 30 to 180 units a second score through a goal 0.05 deep", () => {
  const stage = stageFor({ gravity: WEIGHTLESS });
  const { field, count } = onStage(stage, {
    Ball: ball([0, 1, 0], { Physics: {}, MeshPrimitive: { primitive: "sphere", diameter: 0.22 } }),
    Net: net({ size: [4, 3, 0.05], cooldown: 0 }),
  });
  stage.render();
  for (let shot = 0; shot < 100; shot++) {
    shoot(field, [0, 1, 7.8 - (shot % 13) * 0.61], [0, 0, 30 + (150 * shot) / 99]);
    stage.render(20);
    expect(count("goal.scored")).toBe(shot + 1);
  }
});

describe("every bounce off a bumper is one hit", () => {
  const { Bumper_Center } = marketScenes.bumper;
  const withProps = (Bumper) => ({ components: { ...Bumper_Center.components, Bumper } });
  const bumpers = {
    "whose hit radius the ball never reaches": Bumper_Center,
    "with the default radii": withProps({}),
    "that is wider than its release radius": withProps({ hitRadius: 0.3, releaseRadius: 0.5 }),
  };

  describe.each(Object.entries(bumpers))("%s", (_name, Pop) => {
    test.each([0, 1000 / 240])("with sub-steps of %d ms", (subStep) => {
      const stage = stageFor({ gravity: WEIGHTLESS });
      stage.scene.getPhysicsEngine().setSubTimeStep(subStep);
      const { field, count } = onStage(stage, { Ball: physicalBall([9, 1, 0]), Pop });
      let bounces = 0;
      for (let shot = 0; shot < 120; shot++) {
        const speed = 3 + (157 * shot) / 119;
        shoot(field, [3 + (shot % 7) * 0.37, 0.75, ((shot % 9) - 4) * 0.32], [-speed, 0, 0]);
        stage.render(Math.ceil(480 / speed) + 4);
        const after = bodyOf(field).getLinearVelocity().normalize();
        if (after.x > -0.9999) bounces++;
        expect(count("bumper.hit"), `at ${speed} units a second`).toBe(bounces);
      }
      expect(bounces).toBe(120);
    });
  });

  test("and a ball that leans on a wide bumper hits it once", () => {
    const stage = stageFor({ gravity: [-2, 0, 0] });
    const Physics = { shapeType: "cylinder", mass: 0, restitution: 0 };
    const { count } = onStage(stage, {
      Ball: ball([3.6, 0, 0], { Physics: { restitution: 0 } }),
      Pop: {
        components: { MeshPrimitive: { primitive: "cylinder", diameter: 6 }, Physics, Bumper: {} },
      },
    });
    stage.render(200);
    expect(count("bumper.hit")).toBe(1);
  });

  test("but a bounce beyond its height is none", () => {
    const stage = stageFor({ gravity: WEIGHTLESS });
    const { field, count } = onStage(stage, {
      Ball: physicalBall([9, 0, 0]),
      Post: {
        components: {
          MeshPrimitive: { primitive: "cylinder", height: 9 },
          Physics: { shapeType: "cylinder", mass: 0 },
          Bumper: { height: 1, hitRadius: 0.6 },
        },
      },
    });
    for (const [y, hits] of [
      [3, 0],
      [0, 1],
    ]) {
      shoot(field, [3, y, 0], [-20, 0, 0]);
      stage.render(30);
      expect(count("bumper.hit")).toBe(hits);
    }
  });
});

describe("the game's own bumper body", () => {
  const scene = {
    Ball: physicalBall([9, 0, 0]),
    Pop: { components: { Bumper: { hitRadius: 0.2 } } },
  };
  const giveBody = (mesh) =>
    new PhysicsAggregate(mesh, PhysicsShapeType.CYLINDER, { mass: 0 }).body;

  test("is heard even if it is made later", () => {
    const stage = stageFor({ gravity: WEIGHTLESS });
    const mesh = CreateCylinder("Pop", {}, stage.scene);
    const { field, count } = onStage(stage, scene);
    stage.render(3);
    giveBody(mesh);
    shoot(field, [3, 0, 0], [-20, 0, 0]);
    stage.render(30);
    expect(count("bumper.hit")).toBe(1);
  });

  test.each([
    ["off", false, false],
    ["on", true, false],
    ["switched on in play", false, true],
  ])("keeps its callbacks %s", (_name, before, during) => {
    const stage = stageFor({ gravity: WEIGHTLESS });
    const body = giveBody(CreateCylinder("Pop", {}, stage.scene));
    body.setCollisionCallbackEnabled(before);
    let mask = body.getEventMask();
    const games = [onStage(stage, scene), onStage(stage, { Pop: scene.Pop })];
    if (during) {
      body.setCollisionCallbackEnabled(true);
      mask = body.getEventMask();
    }
    games[1].field.dispose();
    shoot(games[0].field, [3, 0, 0], [-20, 0, 0]);
    stage.render(30);
    games[0].field.dispose();
    expect(games[0].count("bumper.hit")).toBe(1);
    expect(body.getEventMask()).toBe(mask);
  });
});

describe("a whole game", () => {
  const slab = (position, width, height, depth) => ({
    components: {
      MeshPrimitive: { position, width, height, depth },
      Physics: { shapeType: "box", mass: 0 },
    },
  });
  const pop = (x, z) => ({
    components: {
      MeshPrimitive: { primitive: "cylinder", diameter: 1.6, height: 2, position: [x, 1, z] },
      Physics: { shapeType: "cylinder", mass: 0, restitution: 1 },
      Bumper: { hitRadius: 1 },
    },
  });
  const table = {
    Ball: physicalBall([0.3, 1, -9], {
      BallReset: { defaultPosition: [0.2, 1, -9], boundaryZ: 14, respawnAt: "default" },
    }),
    Floor: slab([0, -0.5, 0], 12, 1, 24),
    Left: slab([-6, 1, 0], 1, 3, 24),
    Right: slab([6, 1, 0], 1, 3, 24),
    Net: net({ size: [9, 6, 0.1], center: [0, 1, 10], cooldown: 1 }),
    A: pop(0, -3),
    B: pop(-2.8, 2),
    C: pop(2.8, 2),
    Score: score(),
  };

  function play(seconds, stageOptions, configure = () => {}) {
    const stage = stageFor({ gravity: [0, -10, 7], ...stageOptions });
    configure(stage.scene);
    const game = onStage(stage, table);
    const recorder = record(game.field);
    let serves = 0;
    game.field.bus.on("ballReset.performed", () => {
      bodyOf(game.field).setLinearVelocity(new Vector3((++serves % 7) - 3, 0, 10));
    });
    const timed = [];
    game.field.bus.events$.subscribe(
      (event) => game.field.time <= seconds && timed.push([game.field.time, event]),
    );
    while (game.field.time <= seconds) stage.render();
    return { ...game, timed, recording: recorder.stop() };
  }

  test.each([
    ["sub-steps", {}, (scene) => scene.getPhysicsEngine().setSubTimeStep(1000 / 120)],
    [
      "lockstep",
      { engineOptions: { deterministicLockstep: true, lockstepMaxSteps: 8, timeStep: 1 / 120 } },
    ],
  ])(
    "gives the same events at 30, 60 and 144 frames a second, with %s",
    (_name, options, configure) => {
      const [slow, usual, fast] = [30, 60, 144].map((fps) =>
        play(30, { fps, ...options }, configure),
      );
      for (const type of ["goal.scored", "bumper.hit", "ballReset.performed"]) {
        expect(usual.count(type), type).toBeGreaterThan(1);
      }
      expect(slow.timed).toEqual(usual.timed);
      expect(fast.timed).toEqual(usual.timed);
    },
  );

  test("of 60 seconds replays, with no physics, to the same events", () => {
    const { events, recording } = play(60, {});
    expect(events.length).toBeGreaterThan(100);
    expect(replay(JSON.parse(JSON.stringify(recording)))).toEqual(events);
  });

  test("can be rolled back, with the ball's velocity and spin, to the same body", () => {
    const stage = stageFor({ gravity: [0, -10, 7] });
    const { field, events } = onStage(stage, table);
    const body = bodyOf(field);
    const motion = () => [
      field.position("Ball"),
      body.getLinearVelocity().asArray(),
      body.getAngularVelocity().asArray(),
    ];
    stage.render(70);
    const [snapshot, before] = [field.snapshot(), motion()];
    stage.render(200);
    const heard = events.length;
    field.restore(snapshot);
    expect(bodyOf(field)).toBe(body);
    expect(motion()).toEqual(before.map((vector) => near(vector)));
    expect(events).toHaveLength(heard);
  });
});

describe("game time keeps to the physics", () => {
  test("through a 30-second frame, a pause and a fixed step", () => {
    const stage = stageFor({ gravity: WEIGHTLESS, fps: 1 / 30 });
    const { field } = onStage(stage, { Ball: physicalBall([0, 0, 0]) });
    bodyOf(field).setLinearVelocity(new Vector3(1, 0, 0));
    stage.render();
    stage.scene.physicsEnabled = false;
    stage.render(50);
    expect(field.time).toBe(0.1);
    expect(field.position("Ball")[0]).toBeCloseTo(field.time, 2);
  });

  test("when the plugin ignores the frame's time", () => {
    const stage = stageFor({ fps: 10 });
    enableHavok(stage.scene, WEIGHTLESS, false);
    const { field } = onStage(stage, { Ball: physicalBall([0, 0, 0]) });
    bodyOf(field).setLinearVelocity(new Vector3(1, 0, 0));
    stage.render(6);
    expect(field.time).toBeCloseTo(0.1);
    expect(field.position("Ball")[0]).toBeCloseTo(field.time, 2);
  });

  test("and without physics, a long frame that carries the ball past a goal invents no score", () => {
    const stage = stageFor();
    const { field, events } = onStage(stage, { Ball: ball([0, 1, 0]), Net: net() });
    stage.scene.onBeforeRenderObservable.add(() => {
      field.handle("Ball").position.z += stage.engine.getDeltaTime() / 1000;
    });
    stage.render(3);
    stage.clock.fps = 1 / 30;
    stage.render();
    expect(field.position("Ball")[2]).toBeGreaterThan(30);
    expect(field.time).toBeCloseTo(0.15);
    expect(events).toEqual([]);
  });
});

describe("Physics components", () => {
  test("warn once without an engine, and get their bodies when one appears", () => {
    const stage = stageFor();
    const { field, warnings } = onStage(stage, { Ball: physicalBall([0, 9, 0]) });
    expect(warnings).toEqual([]);
    stage.render(3);
    expect(warnings).toEqual([expect.stringContaining("enablePhysics")]);
    enableHavok(stage.scene, [0, -10, 0]);
    stage.render(60);
    expect(field.position("Ball")[1]).toBeCloseTo(4, 0);
    expect(field.time).toBeCloseTo(63 / 60);
  });

  test.each([
    [{}, PhysicsMotionType.DYNAMIC],
    [{ mass: 0 }, PhysicsMotionType.STATIC],
    [{ motionType: "static" }, PhysicsMotionType.STATIC],
    [{ motionType: "kinematic", mass: 0 }, PhysicsMotionType.ANIMATED],
  ])("%j gives the right motion type", (Physics, motionType) => {
    const { field } = onStage(stageFor({ gravity: WEIGHTLESS }), {
      Ball: ball([0, 0, 0], { Physics }),
    });
    expect(bodyOf(field).getMotionType()).toBe(motionType);
  });

  test("set the body's mass, material and locked rotation", () => {
    const stage = stageFor({ gravity: WEIGHTLESS });
    const Physics = {
      shapeType: "box",
      mass: 4,
      friction: 0.25,
      restitution: 0.75,
      lockRotation: true,
    };
    const { field } = onStage(stage, { Ball: ball([0, 0, 0], { Physics }) });
    const body = bodyOf(field);
    body.applyImpulse(new Vector3(8, 0, 0), new Vector3(0, 0.5, 0));
    expect(body.getLinearVelocity().x).toBeCloseTo(2);
    expect(body.getAngularVelocity().length()).toBe(0);
    expect(body.shape.material).toMatchObject({ friction: 0.25, restitution: 0.75 });
  });

  test("give a body to the game's own node, and take only that away", () => {
    const stage = stageFor({ gravity: WEIGHTLESS });
    const mesh = CreateSphere("Ball", {}, stage.scene);
    const { field } = onStage(stage, { Ball: { components: { Physics: {} } } });
    expect(mesh.physicsBody).toBeTruthy();
    field.dispose();
    expect([mesh.physicsBody, mesh.isDisposed()]).toEqual([null, false]);
  });

  test("give a body to a node that appears later", () => {
    const stage = stageFor({ gravity: WEIGHTLESS });
    onStage(stage, { Crate: { components: { Physics: {} } } });
    const mesh = CreateSphere("Crate", {}, stage.scene);
    stage.render(2);
    expect(mesh.physicsBody).toBeTruthy();
  });
});

describe("touching a bumper's body is no bounce", () => {
  const wide = {
    components: {
      MeshPrimitive: { primitive: "cylinder", diameter: 3, height: 4 },
      Physics: { shapeType: "cylinder", mass: 0, restitution: 0 },
      Bumper: {},
    },
  };

  test.each([1.3, 1.6, 1.95, 2])("for a ball respawned %d from its middle", (x) => {
    const stage = stageFor({ gravity: [-1, 0, 0] });
    const { count } = onStage(stage, {
      Ball: ball([9, -9, 0], {
        Physics: { restitution: 0 },
        BallReset: { respawnAt: "default", defaultPosition: [x, 0, 0] },
      }),
      Pop: wide,
    });
    stage.render(20);
    expect([count("ballReset.performed"), count("bumper.hit")]).toEqual([1, 0]);
  });

  test("for a ball that is restored leaning on it", () => {
    const scene = { Ball: ball([2.2, 0, 0], { Physics: { restitution: 0 } }), Pop: wide };
    const stages = [stageFor({ gravity: [-2, 0, 0] }), stageFor({ gravity: [-2, 0, 0] })];
    const [first, second] = stages.map((stage) => onStage(stage, scene));
    stages[0].render(60);
    second.field.restore(first.field.snapshot());
    stages[1].render(60);
    expect([first.count("bumper.hit"), second.count("bumper.hit")]).toEqual([1, 0]);
  });
});

test("a kinematic body follows its mesh, and pushes what is in the way", () => {
  const stage = stageFor({ gravity: WEIGHTLESS });
  const { field } = onStage(stage, {
    Ball: physicalBall([3, 0, 0]),
    Paddle: {
      components: { MeshPrimitive: {}, Physics: { shapeType: "box", motionType: "kinematic" } },
    },
  });
  for (let frame = 1; frame <= 120; frame++) {
    field.handle("Paddle").position.x = frame / 10;
    stage.render();
  }
  expect(field.position("Paddle")[0]).toBeCloseTo(12, 1);
  expect(field.position("Ball")[0]).toBeGreaterThan(12);
});

test("a second engine gets bodies of its own", () => {
  const stage = stageFor({ gravity: WEIGHTLESS });
  const { field } = onStage(stage, { Ball: physicalBall([0, 9, 0]), ...marketScenes.bumper });
  stage.render();
  stage.scene.disablePhysicsEngine();
  stage.render();
  enableHavok(stage.scene, [0, -10, 0]);
  stage.render(60);
  expect(field.position("Ball")[1]).toBeCloseTo(4, 0);
});
