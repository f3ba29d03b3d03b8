import type { SceneView } from "../machines/mechanic.ts";
import type { Identity } from "../machines/protocol.ts";
import { isOver } from "../machines/time.ts";
import { showSome } from "../machines/wording.ts";
import type { Instance } from "./instance.ts";
import { regionOf, WORLD_ORIGIN } from "./space/region.ts";
import type { World } from "./world.ts";

/** Seconds of game time that meshes and balls get to arrive before they are missed. */
const GRACE = 5;
/** How many warnings are remembered, so as not to be given twice. */
const MEMORY = 1000;

/** Asks new and edited mechanics what looks wrong in the scene, and says each thing once. */
export class Audit {
  readonly #fresh = new Set<Instance>();
  /** Those to ask again, with when. Later entries have later times. */
  readonly #waiting = new Map<Instance, number>();
  #nextAt = Infinity;
  readonly #said = new Set<string>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  request(instance: Instance): void {
    this.#fresh.add(instance);
    this.#nextAt = -Infinity;
  }

  forget(instance: Instance): void {
    this.#fresh.delete(instance);
    this.#waiting.delete(instance);
  }

  run(): void {
    if (isOver(this.#nextAt, this.#world.time)) this.#askAll(this.#world.time);
  }

  #askAll(time: number): void {
    const found = new Map<string, string[]>();
    for (const instance of this.#fresh) this.#ask(instance, false, found);
    this.#fresh.clear();
    this.#nextAt = Infinity;
    for (const [instance, at] of this.#waiting) {
      if (!isOver(at, time)) {
        this.#nextAt = at;
        break;
      }
      this.#waiting.delete(instance);
      this.#ask(instance, true, found);
    }
    for (const [key, ids] of found) {
      const [name, warning] = JSON.parse(key) as string[];
      this.say(`${name} on ${showSome(ids)}: ${warning}`, key);
    }
  }

  /** Warns, unless a warning with the same key was given before. */
  say(warning: string, key = warning): void {
    if (this.#said.has(key)) return;
    if (this.#said.size >= MEMORY) this.#said.clear();
    this.#said.add(key);
    this.#world.publisher.warn(warning);
  }

  #ask(instance: Instance, isSettled: boolean, found: Map<string, string[]>): void {
    const { entity, mechanic, props } = instance;
    const hasSettled = (): boolean => {
      if (!isSettled && !this.#waiting.has(instance)) {
        this.#waiting.set(instance, this.#world.time + GRACE);
      }
      return isSettled;
    };
    const warnings = new Set<string>();
    try {
      const scene = new View(this.#world, hasSettled);
      for (const each of mechanic.warnings?.({ id: entity.id, props }, scene) ?? [])
        warnings.add(each);
    } catch (error) {
      this.#world.publisher.fail(error);
    }
    const needsMesh = instance.sentry || (mechanic.followsMesh && !entity.definition.position);
    if (needsMesh && this.#world.meshes.wanted.has(entity) && hasSettled()) {
      warnings.add("it has no mesh. Give it a MeshPrimitive, or a node of the same name.");
    }
    for (const warning of warnings) {
      const key = JSON.stringify([mechanic.name, warning]);
      if (!found.has(key)) found.set(key, []);
      found.get(key)!.push(entity.id);
    }
  }
}

const identify = ({ entity, props }: Instance): Identity<never> => ({
  id: entity.id,
  props: props as never,
});

class View implements SceneView {
  readonly hasSettled: () => boolean;
  readonly #world: World;

  constructor(world: World, hasSettled: () => boolean) {
    this.#world = world;
    this.hasSettled = hasSettled;
  }

  ids(): Iterable<string> {
    return this.#world.entities.keys();
  }

  tags(): Iterable<string> {
    return this.#world.roster.tagged.keys();
  }

  hasSeen(ball: { id: string } | { tag: string }): boolean {
    const { roster, entities } = this.#world;
    if ("tag" in ball)
      return roster.tagged.has(ball.tag) || !!roster.tags.get(ball.tag)?.hasAppeared;
    return entities.get(ball.id)?.handle !== undefined || !!roster.ids.get(ball.id)?.hasAppeared;
  }

  all({ name }: { name: string }): Iterable<Identity<never>> {
    return this.#world.instances.get(name)?.values().map(identify) ?? [];
  }

  watching({ name }: { name: string }, id: string): Identity<never>[] {
    const ball = { id, tags: this.#world.entities.get(id)?.definition.tags ?? [] };
    return [...(this.#world.instances.get(name) ?? [])]
      .filter(({ zones }) => zones.some((zone) => zone.watches(ball)))
      .map(identify);
  }

  covers(...[shape, point]: Parameters<SceneView["covers"]>): boolean {
    return regionOf(shape).depth(point, WORLD_ORIGIN) >= 0;
  }
}
