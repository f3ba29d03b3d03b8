// The props that a real game needs, as scripts. See support/script.ts for the form.
import { ball, bumper, net, score } from "../support/entities.ts";
import { goal, hit, reset, x, z } from "../support/script.ts";

const at = (...position) => ({ Ball: position });
const resetBall = (position, props) => ball(position, { BallReset: props });
const request = ["ballReset.request", {}];

// Saved games depend on these two points.
const FIRST = [-2.331013140318895, 1, 9.724524550828212];
const SECOND = [8.082701670849774, 1, -5.8881180100302215];

export const realGames = {
  "enabled: a goal that is off scores nothing, nor when switched on around the ball": {
    scene: { Ball: ball([0, 1, 7]), Net: net({ enabled: false }) },
    script: [
      {},
      { move: z(8) },
      { tune: ["Net", "Goal", { enabled: true }], steps: 5 },
      { move: z(7) },
      { move: z(8), expect: goal(1) },
    ],
  },
  "enabled: the same holds for a bumper": {
    scene: { Ball: ball([1, 1, 0]), Pop: bumper([0, 0, 0], { enabled: false }) },
    script: [
      {},
      { tune: ["Pop", "Bumper", { enabled: true }], steps: 5 },
      { move: x(3) },
      { move: x(1), expect: hit() },
    ],
  },
  "enabled: a ball that went out while its reset was off comes back when it is on": {
    scene: { Ball: resetBall([0, -9, 0], { enabled: false }) },
    script: [
      { steps: 60 },
      { tune: ["Ball", "BallReset", { enabled: true }], expect: reset("minY", [0, 1, 0]) },
    ],
  },
  "enabled: a request waits until the reset is on, and a goal is ignored": {
    scene: { Ball: resetBall([0, 1, 8], { enabled: false }), Net: net() },
    script: [
      { steps: 60, expect: goal(1) },
      { emit: request, steps: 60 },
      { tune: ["Ball", "BallReset", { enabled: true }], expect: reset("request", [0, 1, 0]) },
      { steps: 60 },
    ],
  },

  "ballTag: each ball has its own cooldown": {
    scene: {
      Ball: ball([0, 1, 7]),
      Two: ball([1, 1, 7]),
      Net: net({ ballEntity: "", ballTag: "ball" }),
    },
    script: [
      {},
      { move: z(9), expect: goal(1, { triggerEntityId: "Ball" }) },
      { move: { Two: [1, 1, 9] }, expect: goal(2, { triggerEntityId: "Two" }) },
      { move: z(7), steps: 118 },
      { move: { ...z(9), Two: [1, 1, 7] }, expect: goal(3, { triggerEntityId: "Ball" }) },
    ],
  },
  "ballTag: a new ball that reuses an id has no cooldown to wait out": {
    scene: { Ball: ball([0, 1, 8]), Net: net({ ballEntity: "", ballTag: "ball" }) },
    script: [
      { expect: goal(1) },
      { remove: "Ball" },
      { add: ["Ball", ball([0, 1, 8])], expect: goal(2) },
    ],
  },
  "ballEntity: the cooldown outlasts the ball": {
    scene: { Ball: ball([0, 1, 8]), Net: net() },
    script: [{ expect: goal(1) }, { remove: "Ball" }, { add: ["Ball", ball([0, 1, 8])] }],
  },
  "ballTag: it can be tuned in, and only the ball that scored is put back": {
    scene: { Ball: ball([0, 1, 0]), Two: ball([1, 1, 7]), Net: net({ resetBallOnScore: true }) },
    script: [
      { tune: ["Net", "Goal", { ballTag: "ball" }] },
      {
        move: { Two: [1, 1, 9] },
        expect: [...goal(1), ["goal.ball.reset", { entityId: "Two" }]],
        at: { ...z(0), Two: [0, 2, 0] },
      },
    ],
  },

  "entry: the roof, the side, the back and a jump do not count, and the mouth does": {
    scene: { Ball: ball([0, 3, 8]), Net: net({ entry: "+z", cooldown: 0 }) },
    script: [
      {},
      { move: at(0, 2, 8.1) },
      { teleport: at(3, 1, 8) },
      { move: at(1, 1, 8.2) },
      { move: z(9) },
      { move: z(7) },
      { teleport: z(8) },
      { move: z(7) },
      { move: z(9), expect: goal(1) },
    ],
  },
  ...Object.fromEntries(
    ["+x", "-x", "+y", "-y", "+z", "-z"].map((entry) => {
      const along = (distance) =>
        at(
          ...["x", "y", "z"].map((axis) =>
            entry[1] === axis ? Number(`${entry[0]}1`) * distance : 0,
          ),
        );
      return [
        `entry ${entry}: with wholeBall, the ball must be over the line by its radius`,
        {
          scene: {
            Ball: ball(along(2).Ball),
            Net: net({ entry, wholeBall: true, center: [0, 0, 0], size: [2, 2, 2] }),
          },
          script: [
            {},
            { move: along(-2) },
            { move: along(-0.51) },
            { move: along(-0.5), expect: goal(1) },
          ],
        },
      ];
    }),
  ),
  "wholeBall: a goal thinner than the ball's radius still scores": {
    scene: {
      Ball: ball([0, 1, 7], {
        MeshPrimitive: { primitive: "sphere", diameter: 20, position: [0, 1, 7] },
      }),
      Net: net({ entry: "+z", wholeBall: true, size: [0.2, 0.2, 0] }),
    },
    script: [{}, { move: z(17) }, { move: z(17.9) }, { move: z(18.1), expect: goal(1) }],
  },
  "entry: tuning it applies to the next shot": {
    scene: { Ball: ball([0, 1, 7]), Net: net({ entry: "-z" }) },
    script: [
      {},
      { move: z(9) },
      { tune: ["Net", "Goal", { entry: "+z", wholeBall: true }] },
      { move: z(7) },
      { move: z(7.9) },
      { move: z(9), expect: goal(1) },
    ],
  },

  "bumper.hit: it says where the path met the ring, and which way is out": {
    scene: { Ball: ball([13, 1, 0]), Pop: bumper([10, 0, 0], { hitRadius: 1 }) },
    script: [{}, { move: x(9), expect: hit({ position: [11, 1, 0], normal: [1, 0, 0] }) }],
  },
  "plane: an upright board ignores depth, and not height": {
    scene: { Ball: ball([0, 3, 40]), Pin: bumper([0, 0, 0], { plane: "xy", hitRadius: 1 }) },
    script: [{}, { move: at(0, -1, 40), expect: hit({ position: [0, 1, 40], normal: [0, 1, 0] }) }],
  },
  "plane: tuning it turns the bumper": {
    scene: { Ball: ball([9, 0, 0]), Pin: bumper([0, 0, 0]) },
    script: [{}, { tune: ["Pin", "Bumper", { plane: "yz" }], expect: hit() }],
  },
  "height: a ball on the ramp above passes, and one that drops through hits": {
    scene: { Ball: ball([2, 3, 0]), Pop: bumper([0, 1, 0], { height: 1 }) },
    script: [
      {},
      { move: at(-2, 3, 0) },
      { move: at(0, 3, 0) },
      { move: at(0, -1, 0), expect: hit({ position: [0, 1.5, 0] }) },
    ],
  },
  "height: a ball bobbing at the top does not chatter": {
    scene: { Ball: ball([0, 1.5, 0]), Pop: bumper([0, 1, 0], { height: 1 }) },
    script: [
      { expect: hit() },
      { move: at(0, 1.6, 0) },
      { move: at(0, 1.4, 0) },
      { move: at(0, 2, 0) },
      { move: at(0, 1.4, 0), expect: hit() },
    ],
  },

  "respawnAt: default sends a ball that is out to defaultPosition": {
    scene: {
      Ball: resetBall([36, 1, 0], {
        respawnAt: "default",
        defaultPosition: [1, 2, 3],
        cooldown: 0,
      }),
    },
    script: [
      { expect: reset("boundaryX", [1, 2, 3]) },
      {
        tune: ["Ball", "BallReset", { respawnAt: "edge" }],
        move: x(36),
        expect: reset("boundaryX", [33, 1, 0]),
      },
    ],
  },
  "resetOnGoal: off, the ball plays on after a goal": {
    scene: { Ball: resetBall([0, 1, 8], { resetOnGoal: false }), Net: net() },
    script: [{ expect: goal(1), steps: 90, at: z(8) }],
  },
  "velocity: a long first step after the serve is swept": {
    scene: { Ball: resetBall([0, 1, -9], { velocity: [0, 0, 600] }), Net: net() },
    script: [
      { emit: request, expect: reset("request", [0, 1, 0]) },
      { move: z(10), expect: goal(1) },
    ],
  },
  "stuckAfter: a ball that only jiggles goes home, and one that creeps does not": {
    scene: { Ball: resetBall([5, 1, 0], { stuckAfter: 1 }) },
    script: [
      { steps: 50 },
      { move: x(5.3), steps: 30 },
      { move: x(5.5), steps: 30 },
      { expect: reset("stuck", [0, 1, 0]) },
      { move: x(1), tune: ["Ball", "BallReset", { stuckAfter: null }], steps: 200 },
    ],
  },
  "hole: the generator never changes, and a new match starts it over": {
    scene: { Ball: resetBall([0, 0, 0], { centerHoleRadius: 1, cooldown: 0, seed: 7 }) },
    script: [
      { expect: reset("centerHole", FIRST) },
      { move: x(0), expect: reset("centerHole", SECOND) },
      { newMatch: true, move: x(0), expect: reset("centerHole", FIRST, { totalResets: 1 }) },
    ],
  },

  "newMatch: it clears scores, counters, cooldowns and queues, and gives no free goal": {
    scene: { Ball: resetBall([0, 1, 8], {}), Net: net(), Score: score({ scores: { Player: 3 } }) },
    script: [
      { expect: goal(1), scores: { Player: 4 } },
      { newMatch: true, steps: 60, scores: { Player: 3 }, at: z(8) },
      { move: z(7) },
      { move: z(8), expect: goal(1) },
    ],
  },

  "jumps: a ball that has long been at rest is not swept along its old course": {
    scene: { Ball: ball([0, 1, 0]), Net: net() },
    script: [{}, { move: z(0.1), steps: 200 }, { move: z(20) }],
  },
  "jumps: the path that leads on from a teleport is swept": {
    scene: { Ball: ball([0, 1, -20]), Net: net() },
    script: [{}, { teleport: z(7) }, { move: z(9), expect: goal(1) }],
  },
  "score: an owner may have any name": {
    scene: { Score: score() },
    script: ["__proto__", "constructor", "a.b c", "⚽"].map((ownerEntity, index, all) => ({
      emit: ["score.add", { ownerEntity }],
      scores: Object.fromEntries(all.slice(0, index + 1).map((owner) => [owner, 1])),
    })),
  },
};
