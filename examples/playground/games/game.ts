import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Playfield, Vec3 } from "playfield";

export type Field = Playfield<never, TransformNode>;

/** A spot on a game's board: across, then along (or up, if the board is upright). */
export type Point = readonly [number, number];

/** What the visitor is holding down. */
export interface Input {
  /** 1, or 2 when two share the keyboard or the screen. */
  players: number;
  /** As `KeyboardEvent.code` names them. */
  keys: ReadonlySet<string>;
  /** Fingers and the mouse: where on the board each went down, and where it is now. */
  touches: readonly { from: Point; at: Point }[];
  /** The direction on the board that is up on the screen. */
  up: Point;
}

/** What a game is given to play with. */
export interface Kit {
  scene: Scene;
  field: Field;
  /** From `low` up to `high`, and the same on each run. */
  random(this: void, low: number, high: number): number;
  /** Shows a few words across the game. */
  announce(this: void, words: string): void;
}

interface Readout {
  label: string;
  value: string | number;
}

/** A game in play. It builds bodies but no looks, so it also runs with no screen. */
export interface Play<State extends object = object> {
  /** All that the playfield's own snapshot lacks, as plain JSON. */
  state: State;
  /** Runs before each physics step. With no input, the game plays itself. */
  update(dt: number, input: Input | undefined): void;
  /** Sets up a new game. The playfield has already started a new match. */
  restart(): void;
  /** `state` has been loaded from a save. */
  restored?(): void;
  readouts(): Readout[];
  /** How the game ended, once it has. */
  result(): string | undefined;
}

export interface Game<State extends object = object> {
  gravity: Vec3;
  /** The longest physics step that it plays well at, in seconds. */
  step: number;
  start(kit: Kit): Play<State>;
}

export const isHeld = ({ keys }: Input, ...codes: string[]): boolean =>
  codes.some((code) => keys.has(code));

const WASD = ["KeyW", "KeyA", "KeyS", "KeyD"];
const ARROWS = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];
export const pads = { WASD, ARROWS };

/** The direction on the board that some pads' keys point in. */
export function steering(input: Input, ...used: string[][]): Point {
  const [up, left, down, right] = [0, 1, 2, 3].map((key) =>
    Number(isHeld(input, ...used.map((pad) => pad[key]))),
  );
  const [x, z] = input.up;
  return [(right - left) * z + (up - down) * x, (up - down) * z - (right - left) * x];
}

export const clamp = (value: number, limit: number): number =>
  Math.max(-limit, Math.min(limit, value));
