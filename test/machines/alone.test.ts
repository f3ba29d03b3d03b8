import * as playfield from "playfield";
import { expect, test } from "vitest";
import { createActor } from "xstate";

const entered = {
  type: "ball.entered",
  zone: "",
  ballId: "Ball",
  entityId: "It",
  serial: 0,
  position: [0, 0, 0],
  normal: [0, 0, 0],
  time: 0,
};
const fallen = {
  type: "ball.sampled",
  position: [3, -9, 4],
  diameter: 1,
  zones: ["bounds"],
  woken: false,
  time: 0,
};

test.each([
  [
    "goalMachine",
    entered,
    "inside",
    ["goal.scored", "goal.score.added", "respawn", "goal.ball.reset"],
  ],
  ["bumperMachine", entered, "contact", ["bumper.hit", "score.add"]],
  ["ballResetMachine", fallen, "cooldown", ["respawn", "launch", "ballReset.performed", "alarm"]],
  [
    "scoreMachine",
    { type: "score.add", payload: { ownerEntity: "Red" }, time: 0 },
    "counting",
    ["score.changed"],
  ],
])("%s runs with no playfield", (name, event, state, emits) => {
  const actor = createActor({ ...playfield }[name]).start();
  const emitted = [];
  actor.on("*", ({ type }) => emitted.push(type));
  actor.send(event);
  expect([actor.getSnapshot().value, emitted]).toEqual([state, emits]);
});

test("the event names are BabylonJS Market's", () => {
  expect({ ...playfield }).toMatchObject({
    GoalEvents: {
      SCORED: "goal.scored",
      SCORE_ADDED: "goal.score.added",
      BALL_RESET: "goal.ball.reset",
    },
    GoalInputEvents: { RESET: "goal.reset" },
    BallResetEvents: { PERFORMED: "ballReset.performed" },
    BallResetInputEvents: { REQUEST: "ballReset.request", GOAL_SCORED: "goal.scored" },
    BumperEvents: { HIT: "bumper.hit" },
    ScoreEvents: { CHANGED: "score.changed", RESET: "score.reset" },
    ScoreInputEvents: { ADD: "score.add", RESET_REQUEST: "score.resetRequest" },
  });
});

test("so are the defaults", () => {
  using field = playfield.createPlayfield({
    It: { components: { Goal: {}, Bumper: {}, BallReset: {} } },
  });
  expect(field.props("It", "Goal")).toMatchObject({
    ballEntity: "",
    ownerEntity: "",
    center: [0, 1, 0],
    size: [2, 2, 2],
    points: 1,
    cooldown: 2,
    resetBallOnScore: true,
    resetPosition: [0, 2, 0],
  });
  expect(field.props("It", "Bumper")).toMatchObject({
    points: 100,
    hitRadius: 1.4,
    releaseRadius: 1.9,
    ownerEntity: "Player",
  });
  expect(field.props("It", "BallReset")).toMatchObject({
    resetY: 1,
    minY: -5,
    maxY: 20,
    boundaryX: 35,
    boundaryZ: 35,
    edgeInset: 2,
    centerHoleRadius: 0,
    centerHolePosition: [0, 0, 0],
    centerHoleMaxY: 1,
    edgeSpawnRadius: 10,
    cooldown: 0.5,
    defaultPosition: [0, 1, 0],
    seed: 1,
  });
});
