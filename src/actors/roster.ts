import { Ball } from "./ball.ts";
import type { Entity } from "./entity.ts";
import type { Meshes } from "./meshes.ts";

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
  private list: Ball[] = [];
  private retirements = 0;
  private isSorted = true;
  private readonly meshes: Meshes;

  constructor(meshes: Meshes) {
    this.meshes = meshes;
  }

  /** The balls, in the order they were added. */
  balls(): readonly Ball[] {
    if (this.retirements > 0) this.sweep();
    if (!this.isSorted) this.list.sort((a, b) => a.order - b.order);
    this.isSorted = true;
    return this.list;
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
    const ball = (entity.ball = new Ball(entity));
    this.isSorted &&= ball.order > (this.list.at(-1)?.order ?? -1);
    this.list.push(ball);
    this.meshes.enlist(entity);
  }

  retire(entity: Entity): void {
    const { ball } = entity;
    if (!ball) return;
    if (entity.handle !== undefined) this.ids.noteAppearance(entity.id);
    ball.retired = true;
    ball.endPath();
    this.meshes.dismiss(entity);
    entity.ball = undefined;
    this.meshes.enlist(entity);
    // Steps sweep the list, but a game may add and remove for a long time without one.
    if (++this.retirements > this.list.length / 2 + 64) this.sweep();
  }

  private sweep(): void {
    this.list = this.list.filter((ball) => !ball.retired);
    this.retirements = 0;
  }
}
