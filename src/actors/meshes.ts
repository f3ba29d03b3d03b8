import { blankVec3, setVec3, toVec3, unsigned, type Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import type { Entity } from "./entity.ts";
import { shorten } from "./lists.ts";
import type { Adapter } from "./ports.ts";

/** Which handle each entity has, and all traffic with the adapter about one entity. */
export class Meshes {
  readonly adapter: Adapter;
  /** Entities whose zones must be checked against their meshes at the next step. */
  readonly moved: Entity[] = [];
  /** Handles that the adapter has lost. They are let go at the next step, snapshot or restore. */
  readonly lost = new Map<Entity, unknown>();
  /** Entities that need a handle and have none yet. */
  readonly wanted = new Set<Entity>();
  /** Told when a mesh leaves play, or is lost. */
  readonly onLeft: (entity: Entity, isLost: boolean) => void;
  readonly #balls = new Map<unknown, Ball>();
  readonly #scratch = blankVec3();
  readonly #unread: number[] = [];

  constructor(adapter: Adapter, onLeft: Meshes["onLeft"]) {
    this.onLeft = onLeft;
    this.adapter = adapter;
  }

  ballOf(handle: unknown): Ball | undefined {
    return this.#balls.get(handle);
  }

  /** Gives a new entity the mesh that the scene describes, or else the game's own. */
  open(entity: Entity): void {
    if (entity.definition.position) this.#build(entity);
    this.find(entity);
  }

  close(entity: Entity): void {
    this.bind(entity, undefined);
    if (entity.built !== undefined) this.adapter.destroyHandle?.(entity.built);
    entity.built = undefined;
    this.wanted.delete(entity);
    this.lost.delete(entity);
  }

  bind(entity: Entity, handle: unknown): void {
    if (handle !== entity.handle) {
      entity.untrack?.();
      entity.untrack = undefined;
      this.dismiss(entity);
      entity.handle = handle;
      entity.ball?.leavePlay();
      if (handle !== undefined) entity.untrack = this.adapter.track?.(handle, entity);
    }
    entity.moved();
    this.enlist(entity);
  }

  /** Notes what an entity needs, now that it has become a ball or its handle has changed. */
  enlist(entity: Entity): void {
    const { ball, handle } = entity;
    ball?.motions.setHandle(ball, handle);
    if (ball && handle !== undefined) this.#balls.set(handle, ball);
    const isWanted = handle === undefined && entity.binding !== "taken" && entity.needsMesh;
    if (isWanted) this.wanted.add(entity);
    else this.wanted.delete(entity);
  }

  /** Forgets that an entity's handle is a ball's. */
  dismiss({ handle, ball }: Entity): void {
    if (ball && this.#balls.get(handle) === ball) this.#balls.delete(handle);
  }

  /** Lets go of lost handles, and looks for the missing ones. */
  refresh(): void {
    if (this.lost.size > 0) this.#letGo();
    if (this.wanted.size === 0 || !this.adapter.findHandle) return;
    for (const entity of this.wanted) this.find(entity);
  }

  /** Whether the entity has a handle, if need be after looking for one. */
  find(entity: Entity): boolean {
    if (entity.handle === undefined && entity.binding !== "taken") {
      const handle = entity.built ?? this.adapter.findHandle?.(entity.id);
      if (handle !== undefined && handle !== null) this.bind(entity, handle);
    }
    return entity.handle !== undefined;
  }

  /** Whether the entity can be moved, if need be after having a mesh built for it. */
  provide(entity: Entity): boolean {
    if (!this.find(entity) && entity.binding !== "taken") this.#build(entity);
    return entity.handle !== undefined;
  }

  position({ handle }: Entity): Vec3 {
    this.adapter.getMeshWorldPosition(handle, this.#scratch);
    return toVec3(this.#scratch) ?? blankVec3();
  }

  /** Reads many handles at once, if the adapter can, and gives the places of those that it left. */
  readMany(handles: readonly unknown[], out: Float64Array): number[] | undefined {
    if (!this.adapter.readPositions) return undefined;
    shorten(this.#unread);
    try {
      this.adapter.readPositions(handles, out, this.#unread);
      return this.#unread;
    } catch {
      // Reading them one by one reports the mesh at fault, and spares the others.
      return undefined;
    }
  }

  /** Where an entity's zones belong now, or undefined if they are out of play. Do not keep it. */
  anchorOf({ handle, binding, definition, anchor, isAnchored }: Entity): Vec3 | undefined {
    const { adapter } = this;
    const scratch = this.#scratch;
    if (handle === undefined) {
      // An adapter that builds nothing need not bind a zone that stays where the scene put it.
      const isFixed = binding === "found" && !adapter.createHandle;
      return isFixed && (isAnchored || Number.isNaN(anchor![0])) ? definition.position : undefined;
    }
    if (adapter.isInPlay?.(handle) === false) return undefined;
    adapter.getMeshWorldPosition(handle, scratch);
    const isFinite = Number.isFinite(scratch[0] + scratch[1] + scratch[2]);
    return isFinite
      ? setVec3(scratch, unsigned(scratch[0]), unsigned(scratch[1]), unsigned(scratch[2]))
      : undefined;
  }

  move(entity: Entity, position: Vec3): void {
    this.adapter.setMeshPosition(entity.handle, position[0], position[1], position[2]);
    entity.moved();
  }

  setMotion({ handle }: Entity, velocity: Vec3, spin: Vec3): void {
    this.adapter.setVelocity?.(handle, ...velocity);
    this.adapter.setSpin?.(handle, ...spin);
  }

  #letGo(): void {
    for (const [entity, handle] of this.lost) {
      if (entity.built === handle) {
        this.adapter.destroyHandle?.(handle);
        entity.built = undefined;
      }
      if (entity.handle !== handle) continue;
      entity.binding = "found";
      this.bind(entity, undefined);
    }
    this.lost.clear();
  }

  #build(entity: Entity): void {
    entity.built = this.adapter.createHandle?.(entity) ?? undefined;
    if (entity.built !== undefined) this.bind(entity, entity.built);
  }
}
