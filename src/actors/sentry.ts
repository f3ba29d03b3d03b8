import type { BallSampled } from "../machines/protocol.ts";
import { isOver } from "../machines/time.ts";
import { blankVec3, distance, setVec3, type Vec3 } from "../machines/vec3.ts";
import type { SampleZone } from "../machines/zones.ts";
import type { Ball } from "./ball.ts";
import type { Instance } from "./instance.ts";
import { regionOf, WORLD_ORIGIN, type Region } from "./space/region.ts";

/** A ball within this many diameters of one spot is standing still. */
const STILL = 1 / 4;
/** The reading of a ball whose sample is not finite. */
const LOST = -1;

interface Probe {
  name: string;
  region: Region | undefined;
  outside: boolean;
  stillFor: number;
}

const point = blankVec3();

/** Tests an instance's sample zones against its own ball, and knows when there is news. */
export class Sentry {
  readonly instance: Instance;
  /** The zones that the machine was last told of, one bit each. */
  reported = 0;
  /** Where the ball has been standing, and since when. */
  spot: Vec3 | null = null;
  since = 0;
  zones: SampleZone[] = [];
  #probes: Probe[] = [];

  constructor(instance: Instance) {
    this.instance = instance;
  }

  reshape(zones: SampleZone[]): void {
    this.zones = zones;
    this.#probes = zones.map((zone) => ({
      name: zone.name,
      region: "shape" in zone ? regionOf(zone.shape) : undefined,
      outside: "shape" in zone && zone.outside === true,
      stillFor: "stillFor" in zone ? zone.stillFor : Infinity,
    }));
    if (this.#probes.every(({ region }) => region)) this.spot = null;
    // The same bits may now mean other zones, so anything but an empty reading is news.
    if (this.reported !== 0) this.reported = LOST - 1;
  }

  /** The ball has been put somewhere else: whatever holds there is news. */
  restart(): void {
    this.reported = 0;
    this.spot = null;
  }

  /** The event for the machine, if the reading has changed or its alarm is due. */
  check(ball: Ball, time: number): BallSampled | undefined {
    if (!ball.inPlay) {
      this.spot = null;
      return undefined;
    }
    const reading = this.#read(ball, time);
    const woken = this.instance.isDue;
    if (reading === this.reported && !woken) return undefined;
    this.reported = reading;
    const holding = reading === LOST ? [] : this.#probes.filter((_, bit) => reading & (1 << bit));
    const zones = holding.map(({ name }) => name);
    const { diameter } = ball;
    return { type: "ball.sampled", position: ball.sample(), diameter, zones, woken, time };
  }

  #read(ball: Ball, time: number): number {
    if (Number.isNaN(ball.motions.sample(ball.at, point)[0])) return LOST;
    let reading = 0;
    for (let bit = 0; bit < this.#probes.length; bit++) {
      const { region, outside, stillFor } = this.#probes[bit];
      const holds = region
        ? region.depth(point, WORLD_ORIGIN) >= 0 !== outside
        : isOver(this.#stillSince(ball, time) + stillFor, time);
      if (holds) reading |= 1 << bit;
    }
    return reading;
  }

  #stillSince(ball: Ball, time: number): number {
    if (!this.spot || distance(this.spot, point) > STILL * ball.diameter) {
      this.spot = setVec3(this.spot ?? blankVec3(), point[0], point[1], point[2]);
      this.since = time;
    }
    return this.since;
  }
}
