import {
  createMemoryAdapter,
  createPlayfield,
  parseScene,
  PlayfieldError,
  record,
} from "playfield";
import { describe, expect, test } from "vitest";
import { ball, bumper, net, score } from "../support/entities.ts";
import { adapters, headless } from "../support/game.ts";

const scene = {
  Ball: ball([0, 1, 7], { BallReset: {} }),
  Net: net(),
  Pop: bumper([9, 0, 0]),
  Score: score(),
};

describe("a careless call is refused, and changes nothing:", () => {
  test.each([
    [(field) => field.step(-1), "dt is -1"],
    [(field) => field.step(NaN), "dt is NaN"],
    [(field) => field.step(Infinity), "dt is Infinity"],
    [(field) => field.step("0.1"), 'dt is "0.1"'],
    [(field) => field.step(), "dt is undefined"],
    [(field) => field.move("ball", [0, 0, 0]), 'there is no entity "ball". Did you mean "Ball"?'],
    [(field) => field.move("Ball", [0, 0]), "must be three numbers"],
    [(field) => field.teleport("Ball", [0, NaN, 0]), "must be three finite numbers"],
    [(field) => field.position("Net"), 'entity "Net" has no mesh'],
    [(field) => field.remove("toString"), 'there is no entity "toString"'],
    [(field) => field.add("Ball", ball([0, 0, 0])), 'there is already an entity "Ball"'],
    [(field) => field.add(7, {}), "is no string"],
    [(field) => field.add("", {}), "must not be empty"],
    [
      (field) => field.add("Two", ball([0, 0, 0], { BallReset: { cooldown: -1 } })),
      "cooldown is -1",
    ],
    [(field) => field.tune("Net", "Goal", { points: 5, cooldown: -1 }), "cooldown is -1"],
    [(field) => field.tune("Net", "Goal", { wholeBall: true }), "needs an entry"],
    [(field) => field.tune("Net", "Goal", { coolDown: 1 }), 'Did you mean "cooldown"?'],
    [(field) => field.tune("Net", "Goal"), "must be an object"],
    [(field) => field.tune("Net", "Bumper", {}), 'has no mechanic "Bumper". It has Goal.'],
    [(field) => field.actor("Ball", "MeshPrimitive"), "It has BallReset."],
    [(field) => field.bus.on("goal.score", () => {}), 'Did you mean "goal.scored"?'],
    [(field) => field.bus.on("goal.scored"), "not a function"],
  ])("%s", (call, cause) => {
    const { field } = headless(scene);
    field.step(0);
    const before = field.snapshot();
    expect(() => call(field)).toThrow(PlayfieldError);
    expect(() => call(field)).toThrow(cause);
    expect(field.snapshot()).toEqual(before);
  });

  test.each(["step", "snapshot", "restore"])("%s from a listener", (method) => {
    const { field, visit, errors } = headless(scene);
    const argument = method === "step" ? 0 : field.snapshot();
    field.bus.on("goal.scored", () => field[method](argument));
    visit("Ball", [0, 1, 8]);
    expect(errors.splice(0).map(({ message }) => message)).toEqual([
      expect.stringContaining(`${method}() cannot be called from a listener`),
    ]);
    expect(field.scores()).toEqual({ Player: 1 });
  });

  test("any call after dispose", () => {
    const { field } = headless(scene);
    field.dispose();
    field.dispose();
    const methods = [
      ...Object.entries(field),
      ...Object.entries(field.bus),
      ["record", () => record(field)],
    ];
    const refusing = methods.filter(
      ([name, value]) => typeof value === "function" && name !== "dispose",
    );
    expect(refusing.length).toBeGreaterThan(15);
    for (const [name, method] of refusing) {
      expect(() => method("Ball")).toThrow(
        `${String(name)}() was called on a playfield that has been disposed.`,
      );
    }
  });

  test.each([
    [{ onwarning() {} }, 'Did you mean "onWarning"?'],
    [{ frames: 60 }, "must be an Observable"],
    [{ adapter: { getMeshWorldPosition() {} } }, "setMeshPosition"],
    [{ mechanics: [{}] }, "is not a mechanic"],
    [null, "must be an object"],
  ])("the options %j", (options, cause) => {
    expect(() => createPlayfield({}, options)).toThrow(cause);
  });
});

describe.each(Object.entries(adapters))("with the %s adapter", (_name, open) => {
  test.each([
    "__proto__",
    "constructor",
    "entities",
    "components",
    "a.b",
    "two words",
    "⚽",
    "<b>",
  ])("%s is an ordinary id, tag and owner", (name) => {
    const text = JSON.stringify({
      [name]: { ...ball([0, 1, 8]), tags: [name] },
      Net: net({ ballEntity: "", ballTag: name, ownerEntity: name }),
      Score: score(),
    });
    const [first, second] = [open(parseScene(text)), open({})];
    first.steps();
    second.field.restore(JSON.parse(JSON.stringify(first.field.snapshot())));
    expect(first.payloads("goal.scored")).toMatchObject([{ triggerEntityId: name }]);
    expect(Object.entries(second.field.scores())).toEqual([[name, 1]]);
    expect(Object.keys(open(second.field.scene()).field.scene().entities)).toEqual([
      name,
      "Net",
      "Score",
    ]);
  });

  test("an actor's own listeners hear what it emits, from when it is asked for", () => {
    const { field, visit, count } = open(scene);
    visit("Ball", [9, 1, 0], [5, 1, 0]);
    const heard = [];
    field.actor("Pop", "Bumper").on("*", ({ type }) => heard.push(type));
    visit("Ball", [9, 1, 0]);
    expect([heard, count("bumper.hit")]).toEqual([["bumper.hit", "score.add"], 2]);
  });

  test("an actor's state follows the game", () => {
    const { field, visit, steps } = open(scene);
    const states = ["Net Goal", "Pop Bumper", "Ball BallReset"].map((name) => {
      const actor = field.actor(...name.split(" "));
      const seen = [actor.getSnapshot().value];
      actor.subscribe(({ value }) => value === seen.at(-1) || seen.push(value));
      return seen;
    });
    visit("Ball", [0, 1, 8], [9, 1, 0], [5, 1, 0]);
    steps(130);
    expect(states).toEqual([
      ["idle", "inside", "cooldown", "idle"],
      ["released", "contact", "released"],
      ["inPlay", { queued: "goal" }, "cooldown", "inPlay"],
    ]);
  });
});

test("scene() and props() give the live edits, as copies", () => {
  const { field } = headless({
    Net: { components: { Goal: { ballEntity: "Ball", center: { x: 1, y: 2, z: 3 } } } },
  });
  field.tune("Net", "Goal", { points: 3, ballEntity: undefined });
  field.props("Net", "Goal").center[0] = 99;
  expect(field.props("Net", "Goal")).toMatchObject({ points: 3, cooldown: 2, center: [1, 2, 3] });
  expect(field.scene()).toEqual({
    entities: {
      Net: { components: { Goal: { ballEntity: "Ball", center: [1, 2, 3], points: 3 } } },
    },
  });
  expect([field.has("Net"), field.has("Ball")]).toEqual([true, false]);
});

test("changing a scene after it is loaded changes nothing", () => {
  const own = { Ball: ball([0, 1, 8]), Net: net() };
  const { steps, count } = headless(own);
  own.Ball.components.MeshPrimitive.position[2] = own.Net.components.Goal.center[0] = 50;
  steps();
  expect(count("goal.scored")).toBe(1);
});

test("a goal's ball need not be declared: it is in play from its first move", () => {
  const { steps, visit, count } = headless({
    Net: { components: { Goal: { ballEntity: "Ball" } } },
  });
  steps(3);
  expect(count("goal.scored")).toBe(0);
  visit("Ball", [0, 1, 0]);
  expect(count("goal.scored")).toBe(1);
});

describe("the game's own adapter", () => {
  test("may read some balls together, and leave the rest to be read one by one", () => {
    const memory = createMemoryAdapter();
    const alone = new Set();
    const adapter = {
      ...memory,
      getMeshWorldPosition(handle, out) {
        alone.add(handle);
        memory.getMeshWorldPosition(handle, out);
      },
      readPositions(handles, out, unread) {
        for (const [index, handle] of handles.entries()) {
          if (handle?.x > 0) out.set([handle.x, handle.y, handle.z], 3 * index);
          else unread.push(index);
        }
      },
    };
    const { field, steps, payloads } = headless(
      { Left: ball([-3, 0, 0]), Right: ball([3, 0, 0]), Pop: bumper([0, 0, 0]) },
      { adapter },
    );
    steps();
    alone.clear();
    field.move("Left", [-1, 0, 0]);
    field.move("Right", [1, 0, 0]);
    steps();
    expect(payloads("bumper.hit").map(({ ballId }) => ballId)).toEqual(["Left", "Right"]);
    expect(["Left", "Right"].filter((id) => alone.has(field.handle(id)))).toEqual(["Left"]);
  });

  const twoMethods = {
    getMeshWorldPosition: (handle, out) => out.splice(0, 3, ...handle.at),
    setMeshPosition: (handle, ...at) => (handle.at = at),
  };

  test("needs two methods, with handles that arrive before or after their entities", () => {
    const { field, steps, count } = headless(
      { Fixed: bumper([20, 0, 0]) },
      { adapter: twoMethods },
    );
    const [mesh, post] = [{ at: [0, 1, 7] }, { at: [-9, 0, 0] }];
    field.bus.emit("meshprimitive.created", { entityId: "Ball", handle: mesh });
    field.add("Net", net({ resetBallOnScore: true }));
    field.add("Ball", ball([0, 0, 0]));
    field.add("Post", bumper([0, 0, 0]));
    field.bus.emit("meshprimitive.created", { entityId: "Post", handle: post });
    steps();
    mesh.at = [0, 1, 9];
    steps();
    expect(mesh.at).toEqual([0, 2, 0]);
    for (const [moved, at] of [
      [post, [0, 0, 0]],
      [mesh, [20, 0, 0]],
    ]) {
      moved.at = at;
      steps();
    }
    expect([count("goal.scored"), count("bumper.hit")]).toEqual([1, 2]);
  });

  test("may throw for one ball without stopping the others", () => {
    const memory = createMemoryAdapter();
    const isInPlay = ({ x }) => x !== 1 || JSON.parse("{");
    const { steps, errors, payloads } = headless(
      { One: ball([1, 0, 0]), Two: ball([-1, 0, 0]), Pop: bumper([0, 0, 0]) },
      { adapter: { ...memory, isInPlay } },
    );
    steps();
    expect(errors.splice(0)).toEqual([expect.any(SyntaxError)]);
    expect(payloads("bumper.hit")).toMatchObject([{ ballId: "Two" }]);
  });
});

test("uneventful steps send no event to any actor", () => {
  const { field, visit, steps } = headless({
    ...scene,
    Ball: ball([0, 1, 7], {
      BallReset: {
        stuckAfter: 99,
        centerHoleRadius: 1,
        centerHolePosition: [20, 0, 0],
        resetOnGoal: false,
      },
    }),
  });
  const sent = [];
  // The actors of a playfield share one system.
  field.actor("Net", "Goal").system.inspect(({ type, event }) => {
    if (type === "@xstate.event" && event.type !== "xstate.init") sent.push(event.type);
  });
  for (let step = 0; step < 600; step++)
    visit("Ball", [5 * Math.cos(step / 20), 1, 5 * Math.sin(step / 20)]);
  expect(sent).toEqual([]);

  visit("Ball", [0, 1, 8]);
  expect(sent).toEqual(["ball.entered", "goal.scored", "goal.score.added"]);
  steps(600);
  expect(sent).toHaveLength(3);
});
