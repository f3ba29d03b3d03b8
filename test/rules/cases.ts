import { ball, bumper, net, score } from "../support/entities.ts";
import { goal, hit, reset, x, z } from "../support/script.ts";

export const cases = {
  "goal: full payloads, then the ball goes back": {
    scene: {
      Ball: ball([0, 1, 7]),
      Net: net({ points: 3, resetBallOnScore: true }),
      Score: score(),
    },
    script: [
      {},
      {
        move: z(8),
        expect: [
          [
            "goal.scored",
            {
              goalEntityId: "Net",
              triggerEntityId: "Ball",
              ownerEntity: "Player",
              points: 3,
              totalScores: 1,
            },
          ],
          ["goal.score.added", { ownerEntity: "Player", points: 3 }],
          ["goal.ball.reset", { entityId: "Ball", position: { x: 0, y: 2, z: 0 } }],
        ],
        at: { Ball: [0, 2, 0] },
        scores: { Player: 3 },
      },
      { steps: 200 },
    ],
  },
  "goal: the corner counts, and a ball that starts inside scores": {
    scene: { Ball: ball([2, 2.5, 8.5]), Net: net() },
    script: [{ expect: goal(1) }],
  },
  "goal: a ball wobbling on the line, then resting in the net, scores once": {
    scene: { Ball: ball([0, 1, 7]), Net: net() },
    script: [
      {},
      { move: z(7.6), expect: goal(1) },
      { move: z(7.4) },
      { move: z(7.6), steps: 300 },
      { move: z(7) },
      { move: z(8), expect: goal(2) },
    ],
  },
  "goal: a cooldown of 2 s is over on step 120": {
    scene: { Ball: ball([0, 1, 8]), Net: net() },
    script: [
      { expect: goal(1) },
      { move: z(7), steps: 119 },
      { move: z(8), expect: goal(2) },
      { move: z(7), steps: 118 },
      { move: z(8) },
    ],
  },
  "goal: a fast ball cannot skip it": {
    scene: { Ball: ball([0, 1, 7]), Net: net() },
    script: [{}, { move: z(9), expect: goal(1) }],
  },
  "goal: a very fast ball on a steady course cannot skip it": {
    scene: { Ball: ball([0, 1, -16]), Net: net() },
    script: [{}, { move: z(-6) }, { move: z(4) }, { move: z(14), expect: goal(1) }],
  },
  "goal: a small fast ball whose position arrives every third step cannot skip it": {
    scene: {
      Ball: ball([0, 1, 5], {
        MeshPrimitive: { primitive: "sphere", diameter: 0.22, position: [0, 1, 5] },
      }),
      Net: net({ size: [4, 3, 0.2] }),
    },
    script: [
      { steps: 3 },
      { move: z(6.25), steps: 3 },
      { move: z(7.5), steps: 3 },
      { move: z(8.75), expect: goal(1) },
    ],
  },
  "goal: wide shots and saved shots do not score": {
    scene: { Ball: ball([2.1, 1, 7]), Net: net() },
    script: [
      {},
      { move: { Ball: [2.1, 1, 9] } },
      { teleport: z(5) },
      { move: z(7.3) },
      { move: z(5) },
    ],
  },
  "goal: a ball carried across it by hand does not score, there or back": {
    scene: { Ball: ball([0, 1, 0]), Net: net() },
    script: [{ steps: 2 }, { move: z(20) }, { move: z(0) }, { teleport: z(7) }, { teleport: z(9) }],
  },
  "goal: a jump that lands inside scores": {
    scene: { Ball: ball([0, 1, -20]), Net: net() },
    script: [{}, { move: z(8), expect: goal(1) }],
  },
  "goal: the way back to the spot crosses a second goal and a bumper, and scores on neither": {
    scene: {
      Ball: ball([0, 1, 7]),
      Net: net({ resetBallOnScore: true, resetPosition: [0, 1, 4.2] }),
      Other: net({ center: [0, 1, 6] }),
      Post: bumper([0, 1, 5], { hitRadius: 0.2 }),
    },
    script: [
      {},
      { move: z(8), expect: [...goal(1, { goalEntityId: "Net" }), ["goal.ball.reset", {}]] },
      { steps: 5 },
    ],
  },
  "goal: reset clears one goal's counter and cooldown, with no free goal": {
    scene: { Ball: ball([0, 1, 8]), Net: net() },
    script: [
      { expect: goal(1) },
      { emit: ["goal.reset", { entityId: "Elsewhere" }], move: z(7) },
      { move: z(8) },
      { emit: ["goal.reset", { entityId: "Net" }], steps: 3 },
      { move: z(7) },
      { move: z(8), expect: goal(1) },
    ],
  },
  "goal: it waits for a ball that arrives later": {
    scene: { Net: net() },
    script: [{}, { add: ["Ball", ball([0, 1, 7])] }, { move: z(8), expect: goal(1) }],
  },
  "goal: a live edit lasts and keeps the counter": {
    scene: { Ball: ball([0, 1, 8]), Net: net({ cooldown: 0 }) },
    script: [
      { expect: goal(1) },
      { move: z(7) },
      { tune: ["Net", "Goal", { center: [0, 1, 5], points: 7 }], steps: 3 },
      { move: z(5), expect: goal(2, { points: 7 }) },
    ],
  },

  "bumper: full payloads, and no second hit until released": {
    scene: {
      Ball: ball([3, 1, 0]),
      Pop: bumper([0, 0.75, 0]),
      Score: score({ scores: { Player: 5 } }),
    },
    script: [
      {},
      {
        move: x(1),
        expect: [
          ["bumper.hit", { bumperId: "Pop", ballId: "Ball", points: 100 }],
          ["score.add", { ownerEntity: "Player", points: 100 }],
        ],
      },
      { move: x(1.6) },
      { move: x(1) },
      { move: x(3) },
      { move: x(1), expect: hit(), scores: { Player: 205 } },
    ],
  },
  "bumper: height is ignored, and so is what is not tagged ball": {
    scene: {
      Ball: ball([0, 15, 0]),
      Rock: { components: { MeshPrimitive: {} } },
      Pop: bumper([0, 0, 0]),
    },
    script: [{ expect: hit({ ballId: "Ball" }) }],
  },
  "bumper: each ball has its own contact": {
    scene: { Ball: ball([1, 1, 0]), Two: ball([-3, 1, 0]), Pop: bumper([0, 0, 0]) },
    script: [
      { expect: hit({ ballId: "Ball" }) },
      { move: { Two: [-1, 1, 0] }, expect: hit({ ballId: "Two" }) },
      { move: x(3) },
      { move: x(1), expect: hit({ ballId: "Ball" }) },
    ],
  },
  "bumper: a hit radius above the default release radius does not chatter": {
    scene: { Ball: ball([2.5, 1, 0]), Pop: bumper([0, 0, 0], { hitRadius: 3 }) },
    script: [{ steps: 20, expect: hit() }],
  },
  "bumper: hits come in the order the path reaches them": {
    scene: {
      Ball: ball([0, 1, 0]),
      Far: bumper([2.5, 0, 0], { hitRadius: 0.2, releaseRadius: 0.3 }),
      Near: bumper([1, 0, 0], { hitRadius: 0.2, releaseRadius: 0.3 }),
    },
    script: [
      {},
      { move: x(3.5), expect: [...hit({ bumperId: "Near" }), ...hit({ bumperId: "Far" })] },
      { move: x(0), expect: [...hit({ bumperId: "Far" }), ...hit({ bumperId: "Near" })] },
    ],
  },
  "bumper: one that moves onto a ball hits it": {
    scene: { Ball: ball([5, 1, 0]), Pop: bumper([0, 0, 0]) },
    script: [{ steps: 3 }, { move: { Pop: [4, 0, 0] }, expect: hit() }],
  },
  "bumper: one that follows a ball at a distance never hits it": {
    scene: { Ball: ball([1.6, 1, 0]), Pop: bumper([0, 0, 0]) },
    script: [
      {},
      { move: { ...x(2.1), Pop: [0.5, 0, 0] } },
      { move: { ...x(2.6), Pop: [1, 0, 0] } },
    ],
  },
  "bumper: a removed ball leaves no contact behind": {
    scene: { Ball: ball([1, 1, 0]), Pop: bumper([0, 0, 0]) },
    script: [
      { expect: hit() },
      { remove: "Ball" },
      { add: ["Ball", ball([1.6, 1, 0])] },
      { move: x(1), expect: hit() },
    ],
  },
  "bumper: a respawn on top of it pays nothing": {
    scene: { Ball: ball([5, -6, 0], { BallReset: {} }), Pop: bumper([0, 0, 0]) },
    script: [
      { emit: ["ballReset.request", {}], expect: reset("request", [0, 1, 0]) },
      { steps: 5 },
      { move: x(3) },
      { move: x(1), expect: hit() },
    ],
  },

  "reset: each bound, with both axes clamped": {
    scene: { Ball: ball([35, -5, -35], { BallReset: { cooldown: 0 } }) },
    script: [
      {},
      {
        move: { Ball: [34, -6, 3] },
        expect: reset("minY", [33, 1, 3], { entityId: "Ball", totalResets: 1 }),
        at: { Ball: [33, 1, 3] },
      },
      { move: { Ball: [40, 21, 0] }, expect: reset("maxY", [33, 1, 0]) },
      { move: { Ball: [-36, 4, 50] }, expect: reset("boundaryX", [-33, 1, 33]) },
      { move: { Ball: [2, 4, -36] }, expect: reset("boundaryZ", [2, 1, -33], { totalResets: 4 }) },
    ],
  },
  "reset: on a small table the inset never crosses the middle": {
    scene: { Ball: ball([1.5, 1, 0.5], { BallReset: { boundaryX: 1, boundaryZ: 1 } }) },
    script: [{ expect: reset("boundaryX", [0, 1, 0]) }],
  },
  "reset: a ball that falls twice at one spot goes home": {
    scene: { Ball: ball([11, -6, 0], { BallReset: {} }) },
    script: [
      { steps: 60, expect: reset("minY", [11, 1, 0]) },
      { move: { Ball: [11, -6, 0] }, expect: reset("minY", [0, 1, 0]) },
    ],
  },
  "reset: the hole wins over the bounds": {
    scene: { Ball: ball([1, -9, 0], { BallReset: { centerHoleRadius: 2 } }) },
    script: [{ expect: [["ballReset.performed", { reason: "centerHole" }]] }, { steps: 60 }],
  },
  "reset: a request waits out the cooldown, and the latest wins": {
    scene: { Ball: ball([0, -6, 0], { BallReset: {} }) },
    script: [
      { expect: reset("minY", [0, 1, 0]) },
      { emit: ["ballReset.request", { position: [1, 1, 1] }], steps: 10 },
      {
        emit: ["ballReset.request", { entityId: "Ball", position: { x: 2, y: 3, z: 4 } }],
        steps: 19,
      },
      { expect: reset("request", [2, 3, 4], { totalResets: 2 }) },
      { steps: 90 },
    ],
  },
  "reset: a request names one ball, or means all": {
    scene: {
      Ball: ball([5, 1, 0], { BallReset: { cooldown: 0 } }),
      Two: ball([9, 1, 0], { BallReset: { cooldown: 0, defaultPosition: [2, 2, 2] } }),
    },
    script: [
      {
        emit: ["ballReset.request", { entityId: "Two" }],
        expect: reset("request", [2, 2, 2], { entityId: "Two" }),
      },
      {
        emit: ["ballReset.request", {}],
        expect: [
          ...reset("request", [0, 1, 0], { entityId: "Ball" }),
          ...reset("request", [2, 2, 2], { entityId: "Two" }),
        ],
      },
    ],
  },
  "reset: a ball that physics has turned into NaN comes back": {
    scene: { Ball: ball([0, 1, 7], { BallReset: {} }), Net: net() },
    script: [{}, { move: { Ball: [0, NaN, 8] }, expect: reset("lost", [0, 1, 0]) }, { steps: 40 }],
  },

  "together: a goal beats out of bounds, and is celebrated for the cooldown": {
    scene: { Ball: ball([0, 1, 7], { BallReset: { boundaryZ: 7.5 } }), Net: net() },
    script: [
      {},
      { move: z(9), expect: goal(1) },
      { steps: 29, at: z(9) },
      { expect: reset("goal", [0, 1, 0]) },
      { steps: 60 },
    ],
  },
  "together: one goal gives one credit and one teleport": {
    scene: {
      Ball: ball([0, 1, 7], { BallReset: {} }),
      Net: net({ resetBallOnScore: true }),
      Score: score(),
    },
    script: [
      {},
      {
        move: z(8),
        expect: [
          ...goal(1),
          ["goal.ball.reset", {}],
          ...reset("goal", [0, 2, 0], { totalResets: 1 }),
        ],
      },
      { move: z(1), steps: 90, at: z(1), scores: { Player: 1 } },
    ],
  },
  "together: a ball re-spotted during the celebration stays there": {
    scene: { Ball: ball([0, 1, 8], { BallReset: {} }), Net: net() },
    script: [{ expect: goal(1) }, { teleport: z(3), steps: 90, at: z(3) }],
  },
  "together: a goal from the game's own code queues the ball": {
    scene: { Ball: ball([4, 1, 4], { BallReset: { goalDelay: 0 } }) },
    script: [
      { emit: ["goal.scored", { triggerEntityId: "Other" }], steps: 3 },
      { emit: ["goal.scored", {}], expect: reset("goal", [0, 1, 0]) },
    ],
  },

  "score: default points, a ceiling, an empty owner and a reset": {
    scene: { Score: score({ defaultPoints: 100, maxScore: 150, scores: { Red: 0 } }) },
    script: [
      { emit: ["score.add", { ownerEntity: "Red" }], scores: { Red: 100 } },
      { emit: ["score.add", { ownerEntity: "Red" }], scores: { Red: 150 } },
      { emit: ["score.add", { ownerEntity: "", points: 9 }], scores: { Red: 150 } },
      { emit: ["score.resetRequest", {}], scores: { Red: 0 } },
    ],
  },
};
