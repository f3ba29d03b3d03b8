// Random games: a scene, commands, and listeners that give commands in the middle of a step.
// Everything stands on a coarse lattice in a small arena, so that balls often land on boundaries.
import * as fc from "fast-check";
import { createPlayfield } from "playfield";
import { engineCommands } from "./bodies.ts";

const { constantFrom: oneOf, record } = fc;

export const BALLS = ["A", "B", "C"];
const GOALS = ["North", "South"];
export const BUMPERS = ["P", "Q", "R"];

const halves = (reach) => fc.integer({ min: -2 * reach, max: 2 * reach }).map((half) => half / 2);
const spot = fc.tuple(halves(3), halves(1), halves(3));
const anywhere = fc.oneof(
  { arbitrary: spot, weight: 4 },
  fc.tuple(halves(9), halves(7), halves(9)),
);
const mostly = fc.integer({ min: 0, max: 5 }).map((roll) => roll < 5);
const seconds = oneOf(0, 0.05, 0.25, 1);
const owner = oneOf("Red", "Blue", "");
const points = fc.integer({ min: -5, max: 50 });
const some = (fields) => record(fields, { requiredKeys: [] });

const props = {
  Goal: fc
    .tuple(
      record({
        center: spot,
        size: fc.tuple(oneOf(4, 4, 2, 0), oneOf(4, 4, 1), oneOf(3, 3, 0.5)),
        ballEntity: oneOf("A", "A", "B", ""),
        ballTag: oneOf("", "ball"),
      }),
      some({
        enabled: mostly,
        ownerEntity: owner,

        points,
        cooldown: seconds,
        resetBallOnScore: fc.boolean(),
        resetPosition: spot,
      }),
      fc.oneof(
        { weight: 3, arbitrary: fc.constant({ entry: "any", wholeBall: false }) },
        record({ entry: oneOf("+x", "-x", "+y", "-y", "+z", "-z"), wholeBall: fc.boolean() }),
      ),
    )
    .map((parts) => Object.assign({}, ...parts)),
  Bumper: some({
    enabled: mostly,
    points,
    ownerEntity: owner,
    hitRadius: oneOf(0, 1, 1.5, 2.5),
    releaseRadius: oneOf(0, 1.5, 3),
    plane: oneOf("xz", "xy", "yz"),
    height: oneOf(null, 1, 3),
  }),
  BallReset: some({
    enabled: mostly,
    defaultPosition: spot,
    velocity: anywhere.map((parts) => parts.map((part) => part * 20)),
    cooldown: seconds,
    minY: oneOf(-0.5, -3),
    maxY: oneOf(0.5, 4),
    boundaryX: oneOf(2.5, 6),
    boundaryZ: oneOf(2.5, 6),
    respawnAt: oneOf("edge", "default"),
    edgeInset: oneOf(0, 1, 9),
    resetY: halves(1),
    centerHoleRadius: oneOf(0, 1),
    centerHolePosition: spot,
    centerHoleMaxY: halves(1),
    edgeSpawnRadius: oneOf(0.5, 2),
    seed: fc.integer(),
    resetOnGoal: mostly,
    goalDelay: oneOf(null, 0, 0.1, 0.5),
    stuckAfter: oneOf(null, 0.1, 0.6),
  }),
  Score: some({
    defaultPoints: points,
    scores: oneOf({}, { Red: 7 }),
    minScore: oneOf(null, 0),
    maxScore: oneOf(null, 150),
  }),
};

const entities = {
  BallReset: record({
    tags: mostly.map((isTagged) => (isTagged ? ["ball"] : [])),
    components: record({
      MeshPrimitive: record({ position: spot, diameter: oneOf(0.25, 1, 2) }),
      BallReset: fc.option(props.BallReset, { nil: undefined, freq: 4 }),
    }),
  }),
  Goal: record({ components: record({ Goal: props.Goal }) }),
  Bumper: record({
    components: record({ MeshPrimitive: record({ position: spot }), Bumper: props.Bumper }),
  }),
  Score: record({ components: record({ Score: props.Score }) }),
};

const cast = Object.entries({
  BallReset: BALLS,
  Goal: GOALS,
  Bumper: BUMPERS,
  Score: ["Board"],
}).flatMap(([mechanic, ids]) => ids.map((id) => ({ id, mechanic })));

const call = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)));
const weighted = (weight, arbitrary) => ({ weight, arbitrary });
const aBall = oneOf(...BALLS);
const aMesh = oneOf(...BALLS, ...BUMPERS);

/** What a game may do at any time, a listener included. */
const edit = fc.oneof(
  weighted(3, call("teleport", aBall, anywhere)),
  weighted(2, call("move", oneOf(...BUMPERS), spot)),
  call("teleport", oneOf(...BUMPERS), spot),
  call("move", aBall, anywhere),
  call("remove", oneOf(...cast.map(({ id }) => id))),
  weighted(2, fc.oneof(...cast.map(({ id, mechanic }) => call("add", id, entities[mechanic])))),
  weighted(
    3,
    fc.oneof(...cast.map(({ id, mechanic }) => call("tune", id, mechanic, props[mechanic]))),
  ),
  weighted(2, call("emit", "ballReset.request", some({ entityId: aBall, position: spot }))),
  fc.oneof(
    call("newMatch"),
    call("emit", "goal.reset", some({ entityId: oneOf(...GOALS) })),
    call("emit", "goal.scored", some({ triggerEntityId: aBall })),
    call(
      "emit",
      "score.add",
      record({ ownerEntity: owner, points }, { requiredKeys: ["ownerEntity"] }),
    ),
    call("emit", "score.resetRequest"),
  ),
);

const dt = oneOf(1 / 60, 1 / 60, 0.05, 0.25, 0);
const notFinite = oneOf([NaN, NaN, NaN], [0, Infinity, 0], [NaN, 1, 1]);

/** Each turn is a few commands. Those that end in a step make most of the game. */
const turn = fc.oneof(
  weighted(10, fc.tuple(call("move", aBall, anywhere), call("step", dt))),
  weighted(2, fc.tuple(call("move", "A", spot), call("move", "B", spot), call("step", dt))),
  weighted(2, fc.tuple(call("step", dt))),
  fc.tuple(call("move", aBall, notFinite), call("step", dt)),
  weighted(5, fc.tuple(edit)),
  fc.tuple(call("emit", "ballReset.request")),
  weighted(
    2,
    fc.tuple(call("fly", aBall, anywhere, fc.constant(0.05)), fc.constant(["step", 0.05])),
  ),
  weighted(2, fc.tuple(call("bounce", oneOf(...BUMPERS), aBall))),
  fc.tuple(
    call(
      "hide",
      aMesh,
      mostly.map((isShown) => !isShown),
    ),
  ),
  fc.tuple(call("rebind", aMesh, spot)),
);

const listener = record({
  type: oneOf(
    "goal.scored",
    "goal.score.added",
    "goal.ball.reset",
    "bumper.hit",
    "ballReset.performed",
    "score.changed",
    "match.reset",
  ),
  command: edit,
  times: fc.integer({ min: 1, max: 6 }),
});

export const commands = (maxLength) =>
  fc.array(turn, { maxLength, size: "max" }).map((turns) => turns.flat());

export const games = record({
  scene: record(Object.fromEntries(cast.map(({ id, mechanic }) => [id, entities[mechanic]]))),
  commands: commands(80),
  listeners: fc.array(listener, { maxLength: 5 }),
});

/** Raise PLAYFIELD_RUNS, and set PLAYFIELD_SEED, for a longer hunt. */
export const runs = (numRuns) => ({
  numRuns: numRuns * Number(process.env.PLAYFIELD_RUNS ?? 1),
  seed: Number(process.env.PLAYFIELD_SEED ?? 1),
});

/** A game in progress, which can carry on with another playfield. */
export class Player {
  events = [];
  errors = [];
  /** How often each listener may still act. It is the game's state, not the playfield's. */
  budgets;
  /** Called around each command that applies. */
  around = (_command, act) => act();

  constructor(game, create = createPlayfield) {
    this.game = game;
    this.create = create;
    this.budgets = game.listeners.map(({ times }) => times);
  }

  /** `first` may add listeners that hear each event before the game's own do. */
  open(first = (_field) => {}) {
    this.field?.dispose();
    const onError = (error) => this.errors.push(error);
    const field = (this.field = this.create(this.game.scene, { onWarning() {}, onError }));
    first(field);
    field.bus.events$.subscribe((event) => this.events.push(event));
    for (const [index, { type, command }] of this.game.listeners.entries()) {
      field.bus.on(type, () => this.budgets[index]-- > 0 && this.give(command));
    }
    return this;
  }

  give(command) {
    const { field } = this;
    const [name, ...rest] = command;
    const [id, mechanic] = rest;
    if (name in engineCommands) {
      if (field.has(id) && field.handle(id).entity) engineCommands[name](field, ...rest);
      return;
    }
    const isAboutEntity = ["move", "teleport", "remove", "tune"].includes(name);
    if (name === "add" ? field.has(id) : isAboutEntity && !field.has(id)) return;
    if (name === "tune" && !field.scene().entities[id].components[mechanic]) return;
    this.around(command, () => (name === "emit" ? field.bus.emit(...rest) : field[name](...rest)));
  }

  play(list = this.game.commands) {
    for (const command of list) this.give(command);
    return this;
  }
}

export const throughJson = (value) => JSON.parse(JSON.stringify(value));
