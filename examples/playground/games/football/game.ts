import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { bodyOf } from "../bodies.ts";
import type { Game, Input, Kit, Play } from "../game.ts";
import { flat, keeperMove, readMove, strikerMove, toward, type Move } from "./controls.ts";
import { LENGTH, MOUTH } from "./layout.ts";
import { buildPitch } from "./pitch.ts";

const GOALS_TO_WIN = 5;
const RUN_SPEED = 9;
const KICK_SPEED = 21;
/** From a player's middle to the ball's. */
const REACH = 1.5;
/** Seconds that a player who has lost a tackle spins away for. */
const DAZE = 0.6;
/** How many times a second the computer notices that it could kick. */
const REFLEXES = 12;

export const PLAYERS = [
  { id: "Blue", team: "Blue", attack: 1, isKeeper: false },
  { id: "Red", team: "Red", attack: -1, isKeeper: false },
  { id: "Blue keeper", team: "Blue", attack: 1, isKeeper: true },
  { id: "Red keeper", team: "Red", attack: -1, isKeeper: true },
];

const fresh = () => ({
  /** The team that is celebrating, until the ball comes back. */
  scorer: "",
  kickedAt: PLAYERS.map(() => -1),
  dazedUntil: PLAYERS.map(() => 0),
  /** Where on the goal line the next computer's shot will go. */
  aim: 2,
});

export type Football = ReturnType<typeof fresh>;

export const football: Game<Football> = { gravity: [0, -28, 0], step: 1 / 120, start };

function start({ scene, field, random, announce }: Kit): Play<Football> {
  const state = fresh();
  const ball = bodyOf(field, "Ball");
  const players = PLAYERS.map((player, index) => {
    const body = bodyOf(field, player.id);
    // Players hover, so that only the ball drops down the hole.
    body.setGravityFactor(0);
    const at = body.transformNode.position;
    return { ...player, index, body, at, home: at.clone() };
  });
  type Player = (typeof players)[number];
  ball.setLinearDamping(0.45);
  ball.setAngularDamping(0.6);
  buildPitch(scene);

  const winner = () => Object.entries(field.scores()).find(([, goals]) => goals >= GOALS_TO_WIN);
  let isOver = false;

  field.bus.on("goal.scored", ({ ownerEntity }) => {
    state.scorer = ownerEntity;
    announce("Goal!");
  });
  field.bus.on("score.changed", () => (isOver = winner() !== undefined));
  field.bus.on("ballReset.performed", ({ reason }) => {
    state.scorer = "";
    if (reason === "centerHole") announce("Down the hole");
  });

  function choose(player: Player, dt: number, input: Input | undefined): Move {
    const { at, attack, home } = player;
    if (state.scorer || isOver) return { run: toward(at, home), kick: false };
    const situation = { at, attack, ball: ball.transformNode.position };
    if (input && player.index < input.players) return readMove(input, situation);
    const move = player.isKeeper ? keeperMove(situation) : strikerMove(situation, state.aim);
    return { run: move.run, kick: move.kick && random(0, 1) < REFLEXES * dt };
  }

  /** The ball leaves straight away from the player, bent a little toward the goal. */
  function kick({ at, attack, index }: Player): void {
    const { position } = ball.transformNode;
    const away = position.subtract(at);
    if (away.length() > REACH || field.time < state.kickedAt[index] + 0.35) return;
    state.kickedAt[index] = field.time;
    state.aim = Math.sign(random(-1, 1)) * random(1, MOUTH);
    const goalward = flat(new Vector3(attack * LENGTH, 0, state.aim).subtract(position));
    const way = flat(away).normalize().add(goalward.normalize().scale(0.6)).normalize();
    // Whoever kicks first wins a tackle: the rival is thrown off, and the ball is chipped over.
    const rival = players.find(
      (other) =>
        other.attack !== attack && !other.isKeeper && Vector3.Distance(other.at, position) < 2,
    );
    if (rival) {
      state.dazedUntil[rival.index] = field.time + DAZE;
      const shove = flat(rival.at.subtract(position)).normalize().scale(7);
      rival.body.setLinearVelocity(shove.addInPlaceFromFloats(0, 0, -Math.sign(position.z) * 7));
    }
    const [speed, lift] = rival ? [KICK_SPEED / 2.5, 11] : [KICK_SPEED, random(2, 5)];
    ball.setLinearVelocity(way.scale(speed).addInPlaceFromFloats(0, lift, 0));
  }

  return {
    state,
    update(dt, input) {
      for (const player of players) {
        const { body, at, home } = player;
        const move = choose(player, dt, input);
        const isDazed = field.time < state.dazedUntil[player.index];
        const grip = 1 - Math.exp((isDazed ? -1.5 : -12) * dt);
        const velocity = Vector3.Lerp(body.getLinearVelocity(), move.run.scale(RUN_SPEED), grip);
        velocity.y = (home.y - at.y) * 10;
        body.setLinearVelocity(velocity);
        if (move.kick && !isDazed) kick(player);
      }
    },
    restart() {
      Object.assign(state, fresh());
      isOver = false;
      for (const { id, home } of players) field.teleport(id, home.asArray());
      field.bus.emit("ballReset.request");
    },
    restored: () => void (isOver = winner() !== undefined),
    readouts: () => Object.entries(field.scores()).map(([label, value]) => ({ label, value })),
    result: () => (isOver ? `${winner()?.[0]} wins` : undefined),
  };
}
