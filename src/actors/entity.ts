import type { Mechanic } from "../machines/mechanic.ts";
import { blankVec3, type Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import type { Instance } from "./instance.ts";
import type { Meshes } from "./meshes.ts";
import type { Tracked } from "./ports.ts";

/** An entity as a scene gives it, once checked. */
export interface Definition {
  tags: readonly string[];
  /** Its mechanics, in the order of the playfield's list. */
  mechanics: readonly { mechanic: Mechanic; props: Record<string, unknown> }[];
  /** Its other components, which are the adapter's business. */
  components: Readonly<Record<string, unknown>>;
  /** Where the scene puts its mesh, if the scene describes one. */
  position: Vec3 | undefined;
  diameter: number | undefined;
}

/** Stands for an entity that the scene names, or binds a handle to, but does not declare. */
export const UNDECLARED: Definition = {
  tags: [],
  mechanics: [],
  components: {},
  position: undefined,
  diameter: undefined,
};

export class Entity implements Tracked {
  readonly id: string;
  order: number;
  definition: Definition;
  instances: Instance[] = [];
  ball: Ball | undefined = undefined;

  handle: unknown = undefined;
  /** The handle that the adapter built for it, bound or not. */
  built: unknown = undefined;
  /** The game bound its handle by an event ("given"), or unbound it ("taken"). */
  binding: "found" | "given" | "taken" = "found";
  untrack: (() => void) | undefined = undefined;
  /** Where its zones stand, if they follow its mesh: NaN until the mesh is first read. */
  readonly anchor: Vec3 | undefined;
  isAnchored = false;
  mayHaveMoved = false;
  readonly #meshes: Meshes;

  constructor(meshes: Meshes, id: string, order: number, definition: Definition) {
    this.#meshes = meshes;
    this.id = id;
    this.order = order;
    this.definition = definition;
    this.anchor = carriesZones(definition) ? blankVec3() : undefined;
  }

  get components(): Definition["components"] {
    return this.definition.components;
  }

  get carriesZones(): boolean {
    return this.anchor !== undefined;
  }

  /** Balls and zones need one, and so does a body that the scene describes without its mesh. */
  get needsMesh(): boolean {
    const { position, components } = this.definition;
    return !!(this.ball ?? this.anchor) || (!position && Object.keys(components).length > 0);
  }

  get isDeclared(): boolean {
    return this.definition !== UNDECLARED;
  }

  instanceOf(mechanicName: string): Instance | undefined {
    return this.instances.find(({ mechanic }) => mechanic.name === mechanicName);
  }

  moved(): void {
    if (!this.anchor || this.mayHaveMoved) return;
    this.mayHaveMoved = true;
    this.#meshes.moved.push(this);
  }

  struckBy(handle: unknown): void {
    const ball = this.#meshes.ballOf(handle);
    if (!ball || ball === this.ball || ball.struck?.includes(this)) return;
    (ball.struck ??= []).push(this);
    ball.limit(0);
  }

  leftPlay(): void {
    this.#meshes.onLeft(this, false);
  }

  lost(): void {
    this.#meshes.onLeft(this, true);
    this.#meshes.lost.set(this, this.handle);
  }
}

export function carriesZones({ mechanics }: Definition): boolean {
  return mechanics.some(({ mechanic }) => mechanic.followsMesh);
}
