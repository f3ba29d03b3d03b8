import { createInspector } from "@statelyai/inspect";
import { ballResetMachine, createMemoryAdapter, defineMechanic } from "playfield";
import { inspectPlayfield } from "playfield/inspect";
import { Subject } from "rxjs";
import { describe, expect, test } from "vitest";
import { and, assign, createMachine, not, setup } from "xstate";
import { engineOf } from "../../src/bridge/engine.ts";
import { ball, bumper, net, score } from "../support/entities.ts";
import { headless } from "../support/game.ts";

const table = {
  Ball: ball([0, 1, 0], { BallReset: { centerHoleRadius: 0 } }),
  Net: net({ resetBallOnScore: false }),
  Post: bumper([5, 1, 0], { ownerEntity: "Player" }),
  Board: score(),
};
const NAMES = ["Ball BallReset", "Board Score", "Net Goal", "Post Bumper", "bus"];

const chartsIn = (messages) => messages.filter(({ type }) => type === "@xstate.actor");
const namesIn = (messages) => chartsIn(messages).map(({ name }) => name);

/** Stately's own client, on an adapter that keeps what it is sent. */
function inspect({ field }, options = {}, clientOptions = {}) {
  const messages = [];
  const inspector = createInspector({ send: (message) => messages.push(message) }, clientOptions);
  const stop = inspectPlayfield(field, inspector, options);
  const chart = (name) => chartsIn(messages).findLast((message) => message.name === name);
  const about = (name, kind) =>
    messages.filter(({ type, sessionId }) => type === kind && sessionId === chart(name).sessionId);
  return {
    messages,
    stop,
    chart,
    events: (name) => about(name, "@xstate.event").map(({ event }) => event),
    states: (name) => about(name, "@xstate.snapshot").map(({ snapshot }) => snapshot),
  };
}

const typesOf = (events) => events.map(({ type }) => type);
const hitPost = (game) => game.visit("Ball", [2, 1, 0], [5, 1, 0], [2, 1, 0]);

describe("charts", () => {
  test("every actor arrives under its name, in its current state", () => {
    const game = headless(table);
    game.visit("Ball", [0, 1, 8]);
    const { messages, chart } = inspect(game);
    expect(namesIn(messages).toSorted()).toEqual(NAMES);
    expect(messages).toHaveLength(NAMES.length);
    expect(chart("Net Goal")).toMatchObject({
      sessionId: game.field.actor("Net", "Goal").sessionId,
      snapshot: { status: "active", value: "inside", context: { id: "Net", totalScores: 1 } },
    });
  });

  test("each built-in chart is whole at the default depth, and a viewer can build it", () => {
    const game = headless(table);
    const { chart } = inspect(game);
    for (const name of NAMES.slice(0, -1)) {
      const { context: _, ...config } = game.field.actor(...name.split(" ")).logic.config;
      expect(JSON.parse(chart(name).definition)).toEqual(config);
    }
    const rebuilt = createMachine(JSON.parse(chart("Ball BallReset").definition));
    expect(rebuilt.events.toSorted()).toEqual(ballResetMachine.events.toSorted());
    expect(game.warnings).toEqual([]);
  });

  const own = (config) => {
    const machine = setup({ guards: { isLit: () => true, isTilted: () => false } }).createMachine({
      context: ({ input }) => input,
      on: { tune: { actions: assign(({ event }) => ({ props: event.props })) } },
      ...config,
    });
    const mechanics = [defineMechanic({ name: "Own", props: {}, events: {}, machine })];
    return headless({ Thing: { components: { Own: {} } } }, { mechanics });
  };

  test("a combined guard keeps the names of its parts", () => {
    const guard = and(["isLit", not("isTilted")]);
    const { chart } = inspect(own({ initial: "a", states: { a: { on: { go: { guard } } } } }));
    expect(JSON.parse(chart("Thing Own").definition).states.a.on.go).toEqual({
      guard: { type: "and(isLit, not(isTilted))" },
    });
  });

  test("a chart too deep for the inspector raises a warning, whose advice cures it", () => {
    const nest = (depth) =>
      depth === 0 ? { entry: "ring" } : { initial: "a", states: { a: nest(depth - 1) } };
    const game = own(nest(5));
    expect(inspect(game).chart("Thing Own").definition).not.toContain("ring");
    expect(game.warnings.splice(0)).toEqual([
      "The inspector has cut Own's chart short. Create it with a serializationDepthLimit of 11 or more.",
    ]);
    const { chart } = inspect(game, {}, { serializationDepthLimit: 11 });
    expect(chart("Thing Own").definition).toContain("ring");
    expect(game.warnings).toEqual([]);
  });
});

describe("play", () => {
  test("events and states arrive in order, and so do the bus's events", () => {
    const game = headless(table);
    const { events, states } = inspect(game);
    hitPost(game);
    expect(typesOf(events("Post Bumper"))).toEqual(["ball.entered", "ball.left"]);
    expect(states("Post Bumper").map(({ value }) => value)).toEqual(["contact", "released"]);
    expect(states("Board Score").at(-1).context.scores).toEqual(game.field.scores());
    expect(typesOf(events("bus"))).toEqual(["bumper.hit", "score.add", "score.changed"]);
    expect(events("bus")).toEqual(game.events);
  });

  test("uneventful steps send nothing", () => {
    const game = headless(table);
    const { messages } = inspect(game);
    messages.length = 0;
    for (let step = 0; step < 600; step++) game.visit("Ball", [Math.sin(step / 9), 1, 0]);
    expect(messages).toEqual([]);
  });

  test("an added entity arrives, and a removed one stops", () => {
    const game = headless(table);
    const { chart, states } = inspect(game);
    game.field.add("Late", bumper([-5, 1, 0]));
    expect(chart("Late Bumper").snapshot.value).toBe("released");
    game.field.remove("Late");
    expect(states("Late Bumper")).toMatchObject([{ status: "stopped" }]);
  });

  test("a restore stops each actor, and its successor arrives in the restored state", () => {
    const game = headless(table);
    game.visit("Ball", [0, 1, 8]);
    const saved = game.field.snapshot();
    const { messages, chart, states } = inspect(game);
    game.visit("Ball", [0, 1, 6]);
    messages.length = 0;
    game.field.restore(saved);
    expect(messages.filter(({ snapshot }) => snapshot?.status === "stopped")).toHaveLength(4);
    expect(namesIn(messages).toSorted()).toEqual(NAMES.slice(0, -1));
    expect(chart("Net Goal").snapshot.value).toBe("inside");
    game.visit("Ball", [0, 1, 6]);
    expect(states("Net Goal")).toMatchObject([{ value: "cooldown" }]);
  });

  test("a handle is never sent", () => {
    const adapter = createMemoryAdapter();
    const game = headless(table, { adapter });
    const { events } = inspect(game);
    const handle = game.field.handle("Ball");
    game.field.bus.emit("meshprimitive.created", { entityId: "Ball", handle });
    expect(events("bus")).toEqual([
      { type: "meshprimitive.created", payload: { entityId: "Ball" } },
    ]);
  });

  test("nothing is sent after stop(), and another inspector carries on", () => {
    const game = headless(table);
    const [first, second] = [inspect(game), inspect(game)];
    first.stop();
    first.stop();
    first.messages.length = 0;
    hitPost(game);
    game.field.add("Late", bumper([-5, 1, 0]));
    expect(first.messages).toEqual([]);
    expect(second.states("Post Bumper")).toHaveLength(2);
  });

  test("disposing the playfield stops its actors, and lets go of the connections", () => {
    const game = headless(table);
    const connections = new Subject();
    const { states } = inspect(game, { connections });
    game.field.dispose();
    expect(states("Net Goal")).toMatchObject([{ status: "stopped" }]);
    expect(connections.observed).toBe(false);
  });

  test("the inspector's own filter and sanitisers apply", () => {
    const game = headless(table);
    const clientOptions = {
      filter: ({ type }) => type !== "@xstate.event",
      sanitizeContext: () => ({}),
      sanitizeEvent: ({ type }) => ({ type }),
    };
    const { messages, events, states } = inspect(game, {}, clientOptions);
    hitPost(game);
    expect([events("Post Bumper").length, states("Post Bumper").length]).toEqual([0, 2]);
    expect(JSON.stringify(messages)).not.toContain("Player");
  });
});

describe("filters", () => {
  test("of 10,000 bumpers, only the chosen one is sent, or given an actor", () => {
    const pegs = Array.from({ length: 10_000 }, (_, n) => [`Peg${n}`, bumper([n * 5, 1, 9])]);
    const game = headless({ Ball: ball([0, 1, 0]), ...Object.fromEntries(pegs) });
    const { messages, events } = inspect(game, { filter: (id) => id === "Peg2" });
    expect(namesIn(messages)).toEqual(["bus", "Peg2 Bumper"]);
    const bumpers = engineOf(game.field, "test").world.instances.get("Bumper");
    expect([...bumpers].filter(({ actor }) => actor)).toHaveLength(1);

    game.visit("Ball", ...Array.from({ length: 50 }, (_, x) => [x, 1, 9]));
    expect(game.count("bumper.hit")).toBeGreaterThan(9);
    expect(events("bus")).toMatchObject([{ type: "bumper.hit", payload: { bumperId: "Peg2" } }]);
    expect(messages).toHaveLength(2 + 4 + 1);
  });

  test("a filter may choose by mechanic, and `bus` shows all of the bus or none", () => {
    const game = headless(table);
    const filter = (_, mechanic) => mechanic === "Goal";
    const [all, none] = [true, false].map((bus) => inspect(game, { filter, bus }));
    hitPost(game);
    expect(all.events("bus")).toEqual(game.events);
    expect(none.messages).toMatchObject([{ name: "Net Goal" }]);
  });
});

describe("a late viewer", () => {
  test("finds every chart in the last 200 messages, whenever it comes", () => {
    const game = headless(table);
    const { messages } = inspect(game);
    for (let hit = 0; hit < 100; hit++) hitPost(game);
    expect(messages.length).toBeGreaterThan(900);
    for (let end = NAMES.length; end <= messages.length; end++) {
      expect(namesIn(messages.slice(Math.max(0, end - 200), end)).toSorted()).toEqual(NAMES);
    }
  });

  test("that announces itself is sent the living actors as they are, and no repeats before", () => {
    const game = headless(table);
    const connections = new Subject();
    const { messages, chart } = inspect(game, { connections });
    for (let hit = 0; hit < 100; hit++) hitPost(game);
    expect(namesIn(messages)).toHaveLength(NAMES.length);
    game.field.remove("Post");
    messages.length = 0;
    connections.next();
    expect(namesIn(messages).toSorted()).toEqual(NAMES.filter((name) => name !== "Post Bumper"));
    expect(chart("Board Score").snapshot.context.scores).toEqual(game.field.scores());
  });
});

describe("the game is unharmed by", () => {
  function eventsWith(attach) {
    const game = headless(table);
    attach(game);
    hitPost(game);
    game.visit("Ball", [0, 1, 8], [0, 1, 6], [0, -99, 0], [0, 1, 8]);
    game.field.add("Late", bumper([0, 1, 8]));
    game.field.restore(game.field.snapshot());
    game.steps(60);
    return { events: game.events, errors: game.errors.splice(0) };
  }
  const withAdapter = (send, options) =>
    eventsWith(({ field }) => inspectPlayfield(field, createInspector({ send }), options));
  const broken = new Error("The socket is closed.");
  const fail = () => {
    throw broken;
  };

  test("an inspector that throws, which is reported once", () => {
    expect(withAdapter(fail)).toEqual({ ...eventsWith(() => {}), errors: [broken] });
  });

  test("a filter that throws", () => {
    const { events, errors } = withAdapter(() => {}, { filter: fail });
    expect(events).toEqual(eventsWith(() => {}).events);
    expect(new Set(errors)).toEqual(new Set([broken]));
  });

  test("an inspector that changes what it is given", () => {
    const wipe = (value) => {
      for (const [key, inner] of Object.entries(value)) {
        if (typeof inner === "object" && inner !== null) wipe(inner);
        else value[key] = null;
      }
    };
    expect(withAdapter(wipe)).toEqual(eventsWith(() => {}));
  });
});

test("misuse is refused with its fix", () => {
  const { field } = headless(table);
  const inspector = createInspector({ send() {} });
  expect(() => inspectPlayfield({}, inspector)).toThrow("needs a playfield");
  expect(() => inspectPlayfield(field, inspector.inspect)).toThrow("needs an inspector");
  expect(() => inspectPlayfield(field, inspector, { filter: ["Net"] })).toThrow("a function");
  expect(() => inspectPlayfield(field, inspector, { filtre() {} })).toThrow('mean "filter"');
  field.dispose();
  expect(() => inspectPlayfield(field, inspector)).toThrow("has been disposed");
});
