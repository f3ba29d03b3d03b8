import { Subscription } from "rxjs";
import { play } from "../actors/play.ts";
import type { Adapter } from "../actors/ports.ts";
import { sample, type Samples } from "../actors/sampling.ts";
import { World } from "../actors/world.ts";
import { PlayfieldError } from "../machines/error.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import { show } from "../machines/wording.ts";
import { Listeners } from "./bus.ts";
import type { Call } from "./recording-format.ts";

export interface Reporting {
  /** Told of likely mistakes, and of malformed events. The default is `console.warn`. */
  onWarning?: (message: string) => void;
  /** Told when a listener throws. By default the error is logged. Play goes on either way. */
  onError?: (error: unknown) => void;
}

/** What a recorder is told. */
export interface Tape {
  /** What each step has read, before any machine hears of it. */
  sampled(samples: Samples): void;
  /** Each call that changes the game, once it has been checked and before it takes effect. */
  called(call: Call): void;
}

/** A world with its streams: frames in, events out. It is what stands behind a playfield. */
export class Engine {
  readonly world: World;
  readonly listeners: Listeners;
  readonly tapes = new Set<Tape>();
  /** Ended when the playfield is disposed. */
  readonly teardown = new Subscription();

  constructor(mechanics: readonly Mechanic[], adapter: Adapter, reporting: Reporting) {
    const { onWarning = (message) => console.warn(`playfield: ${message}`) } = reporting;
    const { onError = (error) => console.error(error) } = reporting;
    const fail = (error: unknown): void => {
      try {
        onError(error);
      } catch (second) {
        console.error(second);
      }
    };
    const warn = (message: string): void => {
      try {
        onWarning(message);
      } catch (error) {
        fail(error);
      }
    };
    const listeners = (this.listeners = new Listeners(fail));
    const publish = listeners.publish.bind(listeners);
    const noteExit = (id: string, isLost: boolean) => this.note({ call: "exit", id, isLost });
    this.world = new World(mechanics, adapter, { publish, noteExit, warn, fail });
  }

  /** Turns a frame into samples, and those into events. */
  step(dt: number): void {
    const { world, tapes } = this;
    world.isStepping = true;
    try {
      const samples = sample(world, dt);
      if (tapes.size > 0) for (const tape of tapes) tape.sampled(samples);
      play(world, samples);
    } finally {
      world.isStepping = false;
    }
  }

  note(call: Call): void {
    for (const tape of this.tapes) tape.called(call);
  }

  close(): void {
    this.tapes.clear();
    this.listeners.close();
    this.teardown.unsubscribe();
  }
}

/** As much of a playfield as its tools need to see in a type, whatever its mechanics. */
export interface AnyPlayfield {
  readonly time: number;
  step(dt: number): void;
}

export const engines = new WeakMap<AnyPlayfield, Engine>();

/** The engine of a playfield that is still in use. `caller` names the function that wants it. */
export function engineOf(field: AnyPlayfield, caller: string): Engine {
  const engine = engines.get(field);
  if (!engine) throw new PlayfieldError(`${caller}() needs a playfield, but got ${show(field)}.`);
  if (engine.world.isDisposed) throw disposedError(caller);
  return engine;
}

export function disposedError(caller: string): PlayfieldError {
  return new PlayfieldError(`${caller}() was called on a playfield that has been disposed.`);
}
