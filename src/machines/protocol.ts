// What passes between a playfield and its machines. All of it is plain JSON; `time` is game time.
import { is, type Checked, type Fields } from "./props.ts";
import type { Vec3 } from "./vec3.ts";

/** Event types and the fields of their payloads. */
export type Declarations = Readonly<Record<string, Fields>>;

/** The declared events, as a union of `{ type, payload }`. */
export type EventOf<D extends Declarations> = {
  [Type in keyof D & string]: { type: Type; payload: Checked<D[Type]> };
}[keyof D & string];

/** A bus event, as it reaches a machine that lists it among its inputs. */
export type InputOf<D extends Declarations> = EventOf<D> & { time: number };

/** A ball came into a zone, by moving or by being found there. */
export interface BallEntered {
  type: "ball.entered";
  /** Whose zone it is. */
  entityId: string;
  zone: string;
  ballId: string;
  /** Tells this ball from an earlier one with the same id. */
  serial: number;
  position: Vec3;
  /** Points out of the zone. For a box it is zero unless the ball came through a face. */
  normal: Vec3;
  time: number;
}

/** A respawn put a ball down in a zone. It is in, and has earned nothing. */
export interface BallPlaced {
  type: "ball.placed";
  zone: string;
  ballId: string;
  position: Vec3;
  time: number;
}

export interface BallLeft {
  type: "ball.left";
  zone: string;
  ballId: string;
  /** How many balls are still in the zone. */
  remaining: number;
  time: number;
}

/** The zones that hold for the entity's own ball have changed, or the machine's alarm is due. */
export interface BallSampled {
  type: "ball.sampled";
  /** Null when the sample is not finite. */
  position: Vec3 | null;
  diameter: number;
  zones: string[];
  woken: boolean;
  time: number;
}

/** Every machine gets these. */
export type LifeEvent<Props> =
  | { type: "tune"; props: Props; time: number }
  | { type: "match.reset"; time: number };

/** What a machine of the "path" phase is sent. */
export type PathEvent = BallEntered | BallPlaced | BallLeft | { type: "wake"; time: number };

/** What a machine of the "sample" phase is sent. */
export type SampleEvent = BallSampled | { type: "ball.teleported"; time: number };

export const effects = {
  /**
   * Puts a ball down, at rest, without scoring. If a listener has teleported or removed the ball
   * first, it is called off, along with whatever the same transition emitted after it.
   */
  respawn: { ballId: is.text, position: is.vector },
  /** Sets the velocity of a ball's body. */
  launch: { ballId: is.text, velocity: is.vector },
  /** Wakes the machine on the first later step that reaches `at`. It replaces the last alarm. */
  alarm: { at: is.orNull(is.number) },
};

/** What a machine may emit besides bus events. */
export type Effect = EventOf<typeof effects>;

/** A machine's input, and the start of its context. */
export interface Identity<Props> {
  id: string;
  props: Props;
}

/** The input of a built-in machine that runs alone: what is left out takes its default. */
export type LoneInput<Props> = { id?: string; props?: Partial<Props> } | undefined;

export function identify<Props>(input: LoneInput<Props>, defaults: Props): Identity<Props> {
  return { id: input?.id ?? "", props: { ...defaults, ...input?.props } };
}

/** A guard: the last ball has left the zone. */
export const isEmpty = ({ event }: { event: { type: string } }): boolean =>
  event.type === "ball.left" && (event as BallLeft).remaining === 0;

/** Narrows the event that a named guard or action was given. Cheaper than xstate's `assertEvent`. */
export function expecting<Event extends { type: string }, Type extends Event["type"]>(
  event: Event,
  type: Type,
): Extract<Event, { type: Type }> {
  if (event.type !== type) throw new Error(`Expected "${type}", but got "${event.type}".`);
  return event as Extract<Event, { type: Type }>;
}
