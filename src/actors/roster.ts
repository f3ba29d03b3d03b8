import { Ball } from "./ball.ts";
import type { Entity } from "./entity.ts";
import type { Meshes } from "./meshes.ts";
import type { Motions } from "./motions.ts";

/** A mesh can be rescaled at any time. Each ball is measured again once in this many steps. */
const MEASURE_EVERY = 32;

interface Interest {
  watchers: number;
  hasAppeared: boolean;
}

/** Counts the zones that watch each id, or each tag. */
class Interests extends Map<string, Interest> {
  /** Changes a count, and tells whether that starts or ends the interest. */
  adjust(key: string, by: 1 | -1): boolean {
    if (key === "") return false;
    const interest = this.get(key) ?? { watchers: 0, hasAppeared: false };
    interest.watchers += by;
    if (interest.watchers > 0) this.set(key, interest);
    else this.delete(key);
    return interest.watchers === (by > 0 ? 1 : 0);
  }

  noteAppearance(key: string): void {
    const interest = this.get(key);
    if (interest) interest.hasAppeared = true;
  }
}

/** Which entities are balls: those that something watches. No other is ever sampled. */
export class Roster {
  readonly ids = new Interests();
  readonly tags = new Interests();
  readonly tagged = new Map<string, Set<Entity>>();
  /** The balls whose meshes are measured, by step. V8 reads an array of undefined more slowly. */
  readonly #measured: (Set<Ball> | null)[] = Array.from({ length: MEASURE_EVERY }, () => null);
  readonly #meshes: Meshes;
  readonly #motions: Motions;

  constructor(meshes: Meshes, motions: Motions) {
    this.#meshes = meshes;
    this.#motions = motions;
  }

  /** The balls, in no order. */
  balls(): Ball[] {
    return this.#motions.balls.slice();
  }

  toMeasure(step: number): Set<Ball> | null {
    return this.#measured[step % MEASURE_EVERY];
  }

  join(entity: Entity): void {
    for (const tag of entity.definition.tags) {
      this.tagged.set(tag, (this.tagged.get(tag) ?? new Set<Entity>()).add(entity));
    }
  }

  leave(entity: Entity): void {
    for (const tag of entity.definition.tags) {
      const members = this.tagged.get(tag);
      if (members?.delete(entity) && members.size === 0) this.tagged.delete(tag);
    }
    this.retire(entity);
  }

  isWatched({ id, definition, instances }: Entity): boolean {
    return (
      this.ids.has(id) ||
      definition.tags.some((tag) => this.tags.has(tag)) ||
      instances.some(({ sentry }) => sentry)
    );
  }

  enrol(entity: Entity): void {
    for (const tag of entity.definition.tags) this.tags.noteAppearance(tag);
    if (entity.ball) return;
    const ball = (entity.ball = new Ball(entity, this.#motions));
    this.#motions.add(ball);
    if (ball.isMeasured) (this.#measured[ball.order % MEASURE_EVERY] ??= new Set()).add(ball);
    this.#meshes.enlist(entity);
  }

  retire(entity: Entity): void {
    const { ball } = entity;
    if (!ball) return;
    if (entity.handle !== undefined) this.ids.noteAppearance(entity.id);
    ball.journey++;
    this.toMeasure(ball.order)?.delete(ball);
    this.#motions.remove(ball);
    this.#meshes.dismiss(entity);
    entity.ball = undefined;
    this.#meshes.enlist(entity);
  }
}
