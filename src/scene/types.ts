import type { Observable } from "rxjs";
import type { Actor } from "xstate";
import type { Adapter } from "../actors/ports.ts";
import type { Snapshot } from "../actors/snapshot-format.ts";
import type { worldEvents } from "../actors/vocabulary.ts";
import type { Bus } from "../bridge/bus.ts";
import type { Reporting } from "../bridge/engine.ts";
import type { builtInMechanics } from "../machines/built-in.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import type { Checked, Written } from "../machines/props.ts";
import type { Declarations, EventOf } from "../machines/protocol.ts";
import type { Vec3, VectorLike } from "../machines/vec3.ts";
import type { stageProps } from "./stage-props.ts";

type BuiltIn = (typeof builtInMechanics)[number];
type NameOf<Own extends Mechanic> = (BuiltIn | Own)["name"];
type Named<Own extends Mechanic, Name> = Extract<BuiltIn | Own, { name: Name }>;

type Merged<Union> = (Union extends unknown ? (part: Union) => void : never) extends (
  all: infer All extends Declarations,
) => void
  ? All
  : never;

/** The payload fields of every event, by type, with those of the user's `Own` mechanics. */
export type Events<Own extends Mechanic = never> = Merged<
  typeof worldEvents | (BuiltIn | Own)["events"]
>;

/** Any event on the bus, as `{ type, payload }`. */
export type PlayfieldEvent<Own extends Mechanic = never> = EventOf<Events<Own>>;

/** Choices are offered but not demanded, since a scene kept in a variable has plain strings. */
type Loose<Props> = {
  [Key in keyof Props]: NonNullable<Props[Key]> extends string
    ? Props[Key] | (string & {})
    : Props[Key];
} & Record<string, unknown>;

type Components = {
  [M in BuiltIn as M["name"]]?: Loose<Written<M["props"]>>;
} & { [Name in keyof typeof stageProps]?: Loose<Written<(typeof stageProps)[Name]>> };

export interface SceneEntity {
  tags?: readonly string[];
  components?: Components & Record<string, unknown>;
}

/** Entities by id, bare or under `entities`. */
export type Scene =
  | Record<string, SceneEntity>
  | { name?: string; entities: Record<string, SceneEntity>; [other: string]: unknown };

export interface PlayfieldOptions<
  Own extends Mechanic = never,
  Handle = unknown,
> extends Reporting {
  /** Seconds: each value is one step. */
  frames?: Observable<number>;
  /** How meshes are read and moved. By default they are numbers in memory. */
  adapter?: Adapter<Handle>;
  /** The game's own mechanics, from `defineMechanic`. */
  mechanics?: readonly Own[];
}

/** A scene in play. Each method throws a `PlayfieldError`, and changes nothing, if it is misused. */
export interface Playfield<Own extends Mechanic = never, Handle = unknown> extends Disposable {
  readonly bus: Bus<Events<Own>>;
  /** Game time: the sum of every step's `dt`, in seconds. */
  readonly time: number;

  /** Samples the balls and runs the rules, for a step of `dt` seconds. */
  step(dt: number): void;
  /** Ordinary motion. The next step samples it, and sweeps the way there unless it is a jump. */
  move(id: string, position: VectorLike): void;
  /** An announced jump, which leaves the ball at rest. Only the spot where it lands can score. */
  teleport(id: string, position: VectorLike): void;
  /** Where an entity's mesh is now, in world space. */
  position(id: string): Vec3;
  /** An entity's mesh, if it has one: in Babylon, its node. */
  handle(id: string): Handle | undefined;

  /**
   * @example
   * field.add("Ball2", { tags: ["ball"], components: { MeshPrimitive: { primitive: "sphere" } } });
   */
  add(id: string, entity: SceneEntity): void;
  remove(id: string): void;
  has(id: string): boolean;
  /**
   * Changes props in play. Counters, cooldowns and contacts are kept.
   *
   * @example
   * field.tune("Net", "Goal", { cooldown: 1 });
   */
  tune<Name extends NameOf<Own>>(
    id: string,
    mechanic: Name,
    props: Partial<Written<Named<Own, Name>["props"]>>,
  ): void;
  /** A copy of a mechanic's props as they are now, defaults included. */
  props<Name extends NameOf<Own>>(id: string, mechanic: Name): Checked<Named<Own, Name>["props"]>;
  /** The entities as they are now, with their live edits, as a scene. */
  scene(): { entities: Record<string, SceneEntity> };

  /** Each owner's total. It is empty if the scene has no Score. */
  scores(): Record<string, number>;
  /** Starts over: scores, counters, cooldowns, queued resets and the hole's generator. */
  newMatch(): void;
  /** The xstate actor of a mechanic. `restore` replaces it. */
  actor<Name extends NameOf<Own>>(id: string, mechanic: Name): Actor<Named<Own, Name>["machine"]>;

  /** All that decides later events, as plain JSON. Not from a listener. */
  snapshot(): Snapshot;
  /** Goes back to a snapshot, and publishes nothing. Not from a listener. */
  restore(snapshot: Snapshot): void;
  /** Stops, and removes the meshes and bodies that it built. Calling it again does nothing. */
  dispose(): void;
}
