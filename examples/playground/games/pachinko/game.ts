import "@babylonjs/core/Meshes/instancedMesh.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { bodyOf, buildWalls, tagged, type Walls } from "../bodies.ts";
import { clamp, isHeld, pads, steering } from "../game.ts";
import type { Field, Game, Input, Kit, Play } from "../game.ts";
import { BALL_DIAMETER, BALLS, pinsWhere, SIDE, slotOf, SPOUT, WALLS } from "./layout.ts";

/** The name of the mesh that the balls are instances of. */
export const BALL_MODEL = "Ball model";
const ROUND = 60;
/** Balls a second, from the spout and in a fever. */
const POUR = 8;
const DOWNPOUR = 70;
/** Seconds that a pocket stays hot, and what it then pays on top. */
const HOT_FOR = 9;
export const HOT_BONUS = 100;
export const CUP_FILLS_AT = 15;

const fresh = () => ({
  timeLeft: ROUND,
  spout: 0,
  /** The balls on the board. The others wait in the rack. */
  falling: [] as string[],
  /** Builds up while pouring: each whole one is a ball. */
  flow: 0,
  hot: "",
  hotUntil: 0,
  cup: 0,
  /** Balls that the fever has still to drop. */
  fever: 0,
});

export type Pachinko = ReturnType<typeof fresh>;

export const pachinko: Game<Pachinko> = { gravity: [0, -16, 0], step: 1 / 60, start };

/** The pins, which leave room round the scene file's bumpers. */
export function pinsAround(field: Field): Walls {
  const chimes = tagged(field, "chime").map((id) => field.position(id));
  return pinsWhere(([x, y]) =>
    chimes.every((chime) => Math.hypot(chime[0] - x, chime[1] - y) > 0.95),
  );
}

/** The balls are instances of one mesh. The playfield finds each by its name. */
function addBalls({ scene, field }: Kit): Map<string, PhysicsBody> {
  const model = CreateSphere(BALL_MODEL, { diameter: BALL_DIAMETER, segments: 6 }, scene);
  model.isVisible = false;
  const balls = new Map<string, PhysicsBody>();
  for (let index = 0; index < BALLS; index++) {
    const id = `Ball ${index + 1}`;
    const slot = [...slotOf(index), 0] as const;
    model.createInstance(id).position.set(...slot);
    field.add(id, {
      tags: ["ball"],
      components: {
        Physics: { friction: 0.05, restitution: 0.45 },
        BallReset: { defaultPosition: slot, respawnAt: "default", minY: -1, goalDelay: 0.1 },
      },
    });
    balls.set(id, bodyOf(field, id));
  }
  return balls;
}

function start(kit: Kit): Play<Pachinko> {
  const { scene, field, random, announce } = kit;
  const state = fresh();
  const pockets = tagged(field, "pocket");
  const balls = addBalls(kit);
  buildWalls(scene, WALLS, { friction: 0.05, restitution: 0.2 });
  buildWalls(scene, pinsAround(field), { friction: 0.05, restitution: 0.45 });

  /** In the rack a ball is weightless, and lying still there is not being stuck. */
  function setFalling(id: string, isFalling: boolean): void {
    const body = balls.get(id)!;
    body.setGravityFactor(Number(isFalling));
    body.disableSync = !isFalling;
    field.tune(id, "BallReset", { stuckAfter: isFalling ? 2 : null });
  }

  for (const id of balls.keys()) setFalling(id, false);

  function drop(x: number): void {
    const id = balls.keys().find((each) => !state.falling.includes(each));
    if (!id) return;
    state.falling.push(id);
    setFalling(id, true);
    field.teleport(id, [x, SPOUT, 0]);
    balls.get(id)!.setLinearVelocity(new Vector3(random(-0.8, 0.8), -3, 0));
  }

  field.bus.on("ballReset.performed", ({ entityId }) => {
    state.falling = state.falling.filter((id) => id !== entityId);
    if (balls.has(entityId)) setFalling(entityId, false);
  });

  field.bus.on("bumper.hit", ({ ballId, normal }) => {
    balls.get(ballId)?.setLinearVelocity(Vector3.FromArray(normal).scale(random(4, 6)));
  });

  field.bus.on("goal.scored", ({ goalEntityId, ownerEntity }) => {
    if (goalEntityId === state.hot) field.bus.emit("score.add", { ownerEntity, points: HOT_BONUS });
    // A fever's own balls do not count toward the next one.
    const counts = goalEntityId === "Cup" && state.falling.length < BALLS / 3 && state.timeLeft > 0;
    if (counts && ++state.cup === CUP_FILLS_AT) {
      Object.assign(state, { cup: 0, fever: BALLS });
      announce("Fever!");
    }
  });

  /** Where the spout is to go, and whether it pours. */
  function readControls(input: Input | undefined): { aim: number; pours: boolean } {
    if (!input) {
      // By turns: the cup, then the hot pocket.
      const spot = field.time % 12 < 7 ? 0 : field.props(state.hot, "Goal").center[0];
      return { aim: spot + 0.6 * Math.sin(field.time * 2), pours: true };
    }
    const [touch] = input.touches;
    if (touch) return { aim: touch.at[0], pours: true };
    const aim = state.spout + steering(input, pads.WASD, pads.ARROWS)[0];
    return { aim, pours: isHeld(input, "Space", "ArrowDown", "KeyS") };
  }

  return {
    state,
    update(dt, input) {
      state.timeLeft = Math.max(0, state.timeLeft - dt);
      if (field.time >= state.hotUntil) {
        const others = pockets.filter((id) => id !== state.hot);
        state.hot = others[Math.floor(random(0, others.length))];
        state.hotUntil = field.time + HOT_FOR;
      }
      const { aim, pours } = readControls(input);
      state.spout = clamp(state.spout + clamp(aim - state.spout, 10 * dt), SIDE - 0.6);

      if (state.fever > 0) state.flow += DOWNPOUR * dt;
      else if (pours && state.timeLeft > 0) state.flow += POUR * dt;
      // Held just short of a ball, so that a tap drops one at once.
      else state.flow = Math.min(0.99, state.flow + POUR * dt);
      for (; state.flow >= 1; state.flow--) {
        // A stride that shares no factor with 29 visits each of 29 columns in turn.
        drop(state.fever > 0 ? (((state.fever-- * 12) % 29) - 14) * 0.41 : state.spout);
      }
    },
    restart() {
      for (const entityId of state.falling) field.bus.emit("ballReset.request", { entityId });
      Object.assign(state, fresh(), { falling: state.falling });
    },
    restored() {
      for (const id of balls.keys()) setFalling(id, state.falling.includes(id));
    },
    readouts: () => [
      { label: "Score", value: field.scores().Player ?? 0 },
      { label: "Time", value: Math.ceil(state.timeLeft) },
      { label: "Fever", value: `${state.cup} / ${CUP_FILLS_AT}` },
    ],
    result: () =>
      state.timeLeft + state.fever + state.falling.length === 0 ? "Time's up" : undefined,
  };
}
