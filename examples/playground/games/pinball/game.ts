import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { bodyOf, buildWalls, tagged } from "../bodies.ts";
import type { Game, Kit, Play } from "../game.ts";
import { createBot, readControls, type Controls } from "./controls.ts";
import { Flipper } from "./flipper.ts";
import { PLUNGER, WALLS } from "./layout.ts";

const BALLS_A_GAME = 3;
/** Seconds after the plunge in which a drained ball is given back. */
const BALL_SAVE = 8;
const TOP_SPEED = 34;
const JACKPOT = 10_000;
export const TOP_MULTIPLIER = 5;

const fresh = () => ({
  ball: 1,
  /** The balls on the table. The others wait in the apron. */
  live: [] as string[],
  /** How many are still to be served, and when the next one is. */
  owed: 1,
  serveAt: 0,
  /** Whether the player has yet to plunge. After that, the plunger fires by itself. */
  isWaiting: true,
  pull: 0,
  saveUntil: 0,
  multiplier: 1,
  /** The lanes and targets that are lit. */
  lit: [] as string[],
  held: { left: false, right: false },
});

export type Pinball = ReturnType<typeof fresh>;

export const pinball: Game<Pinball> = { gravity: [0, -30, -15], step: 1 / 240, start };

function start(kit: Kit): Play<Pinball> {
  const { scene, field, random, announce } = kit;
  const state = fresh();
  const balls = new Map(tagged(field, "ball").map((id) => [id, bodyOf(field, id)]));
  const [lanes, targets] = [tagged(field, "lane"), tagged(field, "target")];
  const [pops, slings] = [tagged(field, "pop"), tagged(field, "sling")];
  const flippers = [new Flipper(scene, -1), new Flipper(scene, 1)];
  const bot = createBot(kit);
  buildWalls(scene, WALLS, { friction: 0.02, restitution: 0.3 });

  const award = (points: number) => field.bus.emit("score.add", { ownerEntity: "Player", points });

  /** Lights one of a set. When that completes the set, it goes dark again. */
  function completes(set: string[], id: string): boolean {
    if (!set.includes(id) || state.lit.includes(id)) return false;
    state.lit.push(id);
    if (!set.every((each) => state.lit.includes(each))) return false;
    state.lit = state.lit.filter((each) => !set.includes(each));
    return true;
  }

  field.bus.on("bumper.hit", ({ bumperId, ballId, points, normal }) => {
    if (state.multiplier > 1) award(points * (state.multiplier - 1));
    if (pops.includes(bumperId)) kick(ballId, Vector3.FromArray(normal), 13);
    if (slings.includes(bumperId)) kick(ballId, field.handle(bumperId)!.forward, 11);
    if (state.live.length === 1 && completes(targets, bumperId)) {
      state.owed = balls.size - 1;
      state.saveUntil = field.time + BALL_SAVE;
      announce("Multiball");
    }
  });

  field.bus.on("goal.scored", ({ goalEntityId }) => {
    if (completes(lanes, goalEntityId)) {
      state.multiplier = Math.min(TOP_MULTIPLIER, state.multiplier + 1);
      announce(`Bumpers ×${state.multiplier}`);
    }
    if (goalEntityId === "Warp" && state.live.length > 1) {
      award(JACKPOT);
      announce("Jackpot");
    }
  });

  field.bus.on("ballReset.performed", ({ entityId, reason }) => {
    // A request is this game serving a ball or putting it away. Any other reset is a drain.
    if (reason === "request" || !state.live.includes(entityId)) return;
    state.live = state.live.filter((id) => id !== entityId);
    state.serveAt = field.time + 0.8;
    if (field.time < state.saveUntil) {
      state.owed++;
      announce("Ball saved");
    } else if (state.live.length + state.owed === 0 && ++state.ball <= BALLS_A_GAME) {
      Object.assign(state, { owed: 1, isWaiting: true, multiplier: 1 });
      announce(`Ball ${state.ball}`);
    }
  });

  /** Sends a ball off along a direction, and keeps its motion across that. */
  function kick(id: string, direction: Vector3, speed: number): void {
    const body = balls.get(id)!;
    const velocity = body.getLinearVelocity();
    const boost = Math.max(0, speed * random(0.9, 1.15) - velocity.dot(direction));
    body.setLinearVelocity(velocity.add(direction.scale(boost)));
  }

  function serve(): void {
    const entityId = balls.keys().find((id) => !state.live.includes(id));
    if (state.owed === 0 || field.time < state.serveAt || !entityId) return;
    state.owed--;
    state.serveAt = field.time + 1;
    state.live.push(entityId);
    field.bus.emit("ballReset.request", { entityId, position: [PLUNGER[0], 0.3, PLUNGER[1]] });
  }

  function plunge(dt: number, isPulled: boolean): void {
    const loaded = state.live.find((id) => {
      const { x, z } = balls.get(id)!.transformNode.position;
      return x > PLUNGER[0] - 0.5 && z < PLUNGER[1] + 0.1;
    });
    if (!loaded) return;
    const isPulling = state.isWaiting ? isPulled : state.pull < 0.3;
    if (isPulling) state.pull = Math.min(1, state.pull + dt);
    else if (state.pull > 0) {
      const speed = 26 + 7 * state.pull + random(0, 1);
      balls.get(loaded)!.setLinearVelocity(new Vector3(0, 0, speed));
      if (state.isWaiting) state.saveUntil = field.time + BALL_SAVE;
      Object.assign(state, { pull: 0, isWaiting: false });
    }
  }

  /** Each flip also moves the lit lanes over by one, so that a dark one can be put under the ball. */
  function flip(dt: number, { left, right }: Controls): void {
    const shift = Number(right && !state.held.right) - Number(left && !state.held.left);
    if (shift !== 0) {
      const shifted = (id: string) => lanes.at((lanes.indexOf(id) + shift) % lanes.length)!;
      state.lit = state.lit.map((id) => (lanes.includes(id) ? shifted(id) : id));
    }
    state.held = { left, right };
    flippers[0].update(dt, left);
    flippers[1].update(dt, right);
  }

  return {
    state,
    update(dt, input) {
      const live = state.live.map((id) => balls.get(id)!);
      const controls = input ? readControls(input) : bot(live, state.pull);
      serve();
      plunge(dt, controls.plunger);
      flip(dt, controls);
      for (const ball of live) {
        const velocity = ball.getLinearVelocity();
        if (velocity.length() <= TOP_SPEED) continue;
        ball.setLinearVelocity(velocity.normalize().scale(TOP_SPEED));
      }
    },
    restart() {
      Object.assign(state, fresh(), { serveAt: field.time + 0.3 });
      field.bus.emit("ballReset.request");
    },
    readouts: () => [
      { label: "Score", value: field.scores().Player ?? 0 },
      { label: "Ball", value: `${Math.min(state.ball, BALLS_A_GAME)} / ${BALLS_A_GAME}` },
      { label: "Bumpers", value: `×${state.multiplier}` },
    ],
    result: () => (state.ball > BALLS_A_GAME ? "Game over" : undefined),
  };
}
