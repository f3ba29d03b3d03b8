import { PlayfieldError } from "../machines/error.ts";
import type { Effect } from "../machines/protocol.ts";
import type { Vec3 } from "../machines/vec3.ts";
import { show } from "../machines/wording.ts";
import type { Ball } from "./ball.ts";
import type { Instance } from "./instance.ts";
import { launch, respawn } from "./placing.ts";
import type { BusEvent } from "./ports.ts";
import { route } from "./routing.ts";
import type { World } from "./world.ts";

/** The most events that may follow from one cause. Only a loop gets near it. */
const MAX_CHAIN = 100_000;

/** A respawn that waits its turn, with what its transition emitted after it. */
class Respawn {
  readonly type = "respawn";
  readonly sequel: BusEvent[] = [];
  readonly ball: Ball | undefined;
  readonly journey: number | undefined;
  readonly payload: Vec3;

  constructor(ball: Ball | undefined, position: Vec3) {
    this.ball = ball;
    this.journey = ball?.journey;
    this.payload = position;
  }
}

/** The one line in which emitted events and effects wait, so that no listener runs inside a send. */
export class Queue {
  /** How many sends, and other work that must not be interrupted, are under way. */
  holds = 0;
  isDraining = false;
  readonly #items: BusEvent[] = [];
  #size = 0;
  #isOverrun = false;
  #lastRespawn: Respawn | undefined = undefined;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  push(event: BusEvent): void {
    if (this.#size < MAX_CHAIN || !this.isDraining) {
      this.#items[this.#size++] = event;
    } else if (!this.#isOverrun) {
      this.#isOverrun = true;
      const loop = `Listeners keep feeding each other: ${MAX_CHAIN} events followed from one, so ${show(event.type)} and its like were dropped.`;
      this.#world.publisher.fail(new PlayfieldError(loop));
    }
  }

  /** Takes what a machine emitted. */
  accept(instance: Instance, event: BusEvent): void {
    const effect = event as Effect;
    if (effect.type === "alarm") {
      this.#world.alarms.set(instance, effect.payload.at);
    } else if (this.#lastRespawn && effect.type !== "respawn") {
      this.#lastRespawn.sequel.push(event);
    } else if (effect.type === "respawn") {
      const { ballId, position } = effect.payload;
      this.push((this.#lastRespawn = new Respawn(this.#ballNamed(ballId), position)));
    } else if (effect.type === "launch") {
      // At once, so that it cannot undo a velocity set by a listener of the event that caused it.
      this.#perform(event);
    } else {
      this.push(event);
    }
  }

  /** Marks the end of one transition's emissions. */
  seal(): void {
    this.#lastRespawn = undefined;
  }

  drain(): void {
    if (this.#size === 0 || this.isDraining || this.holds > 0) return;
    this.seal();
    this.isDraining = true;
    const items = this.#items;
    for (let next = 0; next < this.#size; next++) this.#perform(items[next]);
    if (this.#size > 64) items.length = 0;
    this.#size = 0;
    this.isDraining = this.#isOverrun = false;
  }

  #perform(item: BusEvent): void {
    const world = this.#world;
    if (world.isDisposed) return;
    try {
      if (item instanceof Respawn) {
        const { ball, journey, payload, sequel } = item;
        if (!ball || ball.journey !== journey || !respawn(world, ball, payload)) return;
        for (const event of sequel) this.#perform(event);
      } else if (item.type === "launch") {
        const { ballId, velocity } = item.payload as { ballId: string; velocity: Vec3 };
        launch(world, this.#ballNamed(ballId), velocity);
      } else {
        // Machines first: a listener finds the score credited, and its teleport cancels a respawn.
        route(world, item);
        world.publisher.publish(item);
      }
    } catch (error) {
      world.publisher.fail(error);
    }
  }

  #ballNamed(id: string): Ball | undefined {
    return this.#world.entities.get(id)?.ball;
  }
}
