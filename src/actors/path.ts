import { blankVec3 } from "../machines/vec3.ts";
import { NO_ZONES, type Ball } from "./ball.ts";
import { blankSphere, type Search } from "./space/search.ts";
import type { Zone } from "./space/zone.ts";

/** One ball's way through one step, and the zones near it. */
export class Path implements Search<Zone> {
  readonly near: Zone[] = [];
  ignored = NO_ZONES;
  readonly low = blankVec3();
  readonly high = blankVec3();
  readonly landmark = blankSphere();
  leash = NaN;
  slack = NaN;
  readonly from = blankVec3();
  readonly to = blankVec3();
  ball: Ball | undefined = undefined;
  /** The ball's journey when it was sampled. */
  journey = 0;
  /** False for a jump, of which only the end is tested. */
  isSwept = false;

  /** A listener may have teleported its ball, removed it or taken it out of play. */
  get hasEnded(): boolean {
    return this.ball!.journey !== this.journey || !this.ball!.inPlay;
  }
}

/** The paths of one step. They are reused, since few balls have one at a time. */
export class Paths {
  count = 0;
  #isSorted = true;
  readonly #pool: Path[] = [];

  at(index: number): Path {
    return this.#pool[index];
  }

  /** The next path to fill in. It only counts once it is kept. */
  draft(): Path {
    return (this.#pool[this.count] ??= new Path());
  }

  keep(ball: Ball): void {
    this.#isSorted &&= this.count === 0 || this.#pool[this.count - 1].ball!.order < ball.order;
    const path = this.#pool[this.count++];
    path.ball = ball;
    path.journey = ball.journey;
  }

  /** Puts them in the order their balls were added. */
  sort(): void {
    if (this.#isSorted) return;
    this.#isSorted = true;
    const kept = this.#pool.slice(0, this.count).toSorted((a, b) => a.ball!.order - b.ball!.order);
    for (const [index, path] of kept.entries()) this.#pool[index] = path;
  }

  clear(): void {
    while (this.count > 0) this.#pool[--this.count].ball = undefined;
  }
}
