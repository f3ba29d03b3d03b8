// How every ball is moving, and how far it is from anything that it could cross.
//
// Each step goes through all of this, and nearly always finds nothing to do, so it is one array of
// numbers with a record for each ball, and no ball's object is touched until it has run out of room.
// A record is named by `at`, the index of its first number.
import { lengthOf, setVec3, type Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import type { Path } from "./path.ts";
import { CAUTION, type Sphere, type Surroundings } from "./space/search.ts";

/** x, y and z of what the adapter has just said. */
const READING = 0;
/** x, y and z of the last sample, or NaN if there is none or it was not finite. */
const SAMPLE = 3;
/** x, y and z of the last step between samples that differ, the seconds that took, and those since. */
const STEP = 6;
const SPAN = 9;
const WAITED = 10;
/** See `Surroundings`. The landmark is x, y, z and a radius, which is negative for one to stay in. */
const SLACK = 11;
const LEASH = 12;
const LANDMARK = 13;
const IN_PLAY = 17;
const RECORD = 18;

export interface History {
  step: Vec3;
  span: number;
  waited: number;
}

export class Motions {
  /** Each record's ball and its handle. The first record belongs to no ball: retired ones use it. */
  readonly balls: Ball[] = [undefined as never];
  readonly handles: unknown[] = [undefined];
  #data = new Float64Array(4 * RECORD);

  add(ball: Ball): void {
    ball.at = this.balls.length * RECORD;
    this.balls.push(ball);
    this.handles.push(undefined);
    if (ball.at === this.#data.length) {
      const old = this.#data;
      (this.#data = new Float64Array(2 * old.length)).set(old);
    }
    this.restart(ball.at);
    this.setInPlay(ball.at, false);
  }

  /** The last record fills the gap. */
  remove(ball: Ball): void {
    const { balls, handles } = this;
    const last = balls.at(-1)!;
    this.#data.copyWithin(ball.at, last.at, last.at + RECORD);
    balls[ball.at / RECORD] = last;
    handles[ball.at / RECORD] = handles.at(-1);
    balls.pop();
    handles.pop();
    last.at = ball.at;
    ball.at = 0;
  }

  setHandle({ at }: Ball, handle: unknown): void {
    this.handles[at / RECORD] = handle;
  }

  isInPlay(at: number): boolean {
    return at > 0 && this.#data[at + IN_PLAY] === 1;
  }

  setInPlay(at: number, isInPlay: boolean): void {
    this.#data[at + IN_PLAY] = isInPlay ? 1 : 0;
  }

  /** Notes where the adapter says that a ball in play is, by its place in `balls`. */
  read(record: number, point: Vec3): void {
    const data = this.#data;
    const at = (record * RECORD) | 0;
    // Adding zero turns -0 into 0, as a trip through JSON would.
    data[at + READING] = point[0] + 0;
    data[at + READING + 1] = point[1] + 0;
    data[at + READING + 2] = point[2] + 0;
    data[at + IN_PLAY] = 1;
  }

  reading(at: number, out: Vec3): Vec3 {
    return this.#vector(at + READING, out);
  }

  sample(at: number, out: Vec3): Vec3 {
    return this.#vector(at + SAMPLE, out);
  }

  /**
   * Takes the reading as the sample, for every ball that can have crossed nothing. Writes the
   * places in `balls` of the others that are in play to `restless`, and counts them.
   */
  coast(dt: number, restless: number[]): number {
    const data = this.#data;
    const { length: records } = this.balls;
    let count = 0;
    for (let record = 1; record < records; record++) {
      const at = (record * RECORD) | 0;
      const x = data[at + READING];
      const y = data[at + READING + 1];
      const z = data[at + READING + 2];
      const dx = x - data[at + SAMPLE];
      const dy = y - data[at + SAMPLE + 1];
      const dz = z - data[at + SAMPLE + 2];
      const length = lengthOf(dx, dy, dz);
      const slack = data[at + SLACK] - length;
      let leash = data[at + LEASH] - length;
      // Close to one thing, measuring from that is far cheaper than searching again.
      if (!(leash > 0)) leash = leashFrom(data, at, length);
      if (slack > 0 && leash > 0) {
        data[at + SLACK] = slack;
        data[at + LEASH] = leash;
        step(data, at, x, y, z, dx, dy, dz, dt);
      } else if (data[at + IN_PLAY] === 1) {
        restless[count++] = record;
      }
    }
    return count;
  }

  /** Takes the path's end as the sample. */
  advance(at: number, { from, to }: Path, dt: number): void {
    const x = to[0];
    const y = to[1];
    const z = to[2];
    step(this.#data, at, x, y, z, x - from[0], y - from[1], z - from[2], dt);
  }

  /** Puts a ball at a point with no past. With no point, its next sample is its first. */
  restart(at: number, point?: Vec3): void {
    this.#data.fill(NaN, at + SAMPLE, at + STEP).fill(0, at + STEP, at + LEASH);
    if (point) this.#data.set(point, at + SAMPLE);
  }

  history(at: number): History {
    const data = this.#data;
    const step = this.#vector(at + STEP, [NaN, NaN, NaN]);
    return { step, span: data[at + SPAN], waited: data[at + WAITED] };
  }

  setHistory(at: number, { step, span, waited }: History): void {
    this.#data.set([...step, span, waited], at + STEP);
  }

  /** Whether its reading is inside the landmark that it is to stay in, with no call to look again. */
  isWithin(at: number): boolean {
    const data = this.#data;
    return data[at + LANDMARK + 3] < 0 && data[at + SLACK] > 0 && leashFrom(data, at, 0) > 0;
  }

  /** Renews its slack, and keeps its landmark. */
  renew(at: number, { slack, leash }: Surroundings): void {
    this.#data[at + SLACK] = Math.min(slack, leash) * CAUTION;
    this.#data[at + LEASH] = 0;
  }

  learn(at: number, { slack, leash, landmark }: Surroundings): void {
    const data = this.#data;
    data[at + SLACK] = slack * CAUTION;
    data[at + LEASH] = leash * CAUTION;
    this.#setLandmark(at, landmark);
  }

  /** Swaps the landmark for a sphere to stay in, whose radius is negative. */
  keepWithin(at: number, sphere: Sphere): void {
    this.limit(at, this.#data[at + LEASH]);
    this.#data[at + LEASH] = 0;
    this.#setLandmark(at, sphere);
  }

  /** Lowers a ball's slack. At zero, it searches at its next step. */
  limit(at: number, distance: number): void {
    const slack = distance * CAUTION;
    if (!(slack >= this.#data[at + SLACK])) this.#data[at + SLACK] = slack > 0 ? slack : 0;
  }

  /** Lowers each ball's slack to its distance from a sphere, or to zero. */
  limitAll(sphere?: Sphere): void {
    for (let at = RECORD; at < this.balls.length * RECORD; at += RECORD) {
      const away = sphere && distanceAcross(this.#data, at + SAMPLE, sphere.x, sphere.y, sphere.z);
      this.limit(at, sphere ? away! - sphere.radius : 0);
    }
  }

  #setLandmark(at: number, { x, y, z, radius }: Sphere): void {
    const data = this.#data;
    data[at + LANDMARK] = x;
    data[at + LANDMARK + 1] = y;
    data[at + LANDMARK + 2] = z;
    data[at + LANDMARK + 3] = radius;
  }

  #vector(index: number, out: Vec3): Vec3 {
    const data = this.#data;
    return setVec3(out, data[index], data[index + 1], data[index + 2]);
  }
}

// It is inlined into the hottest loop, which already holds these numbers.
// prettier-ignore
function step(data: Float64Array, at: number, x: number, y: number, z: number, dx: number, dy: number, dz: number, dt: number): void {
  const waited = data[at + WAITED] + dt;
  if (dx === 0 && dy === 0 && dz === 0) {
    data[at + WAITED] = waited;
    return;
  }
  data[at + SAMPLE] = x;
  data[at + SAMPLE + 1] = y;
  data[at + SAMPLE + 2] = z;
  data[at + STEP] = dx;
  data[at + STEP + 1] = dy;
  data[at + STEP + 2] = dz;
  data[at + SPAN] = waited;
  data[at + WAITED] = 0;
}

/** How far the reading is from the landmark, or zero if a step of `length` may have crossed it. */
function leashFrom(data: Float64Array, at: number, length: number): number {
  const centre = at + LANDMARK;
  const away = distanceAcross(data, at + READING, data[centre], data[centre + 1], data[centre + 2]);
  const radius = data[centre + 3];
  if (radius < 0) return (-radius - away) * CAUTION;
  const gap = (away - radius) * CAUTION;
  return gap > length ? gap : 0;
}

/** The distance to a centre that goes on for ever along the axes where it is NaN. */
function distanceAcross(data: Float64Array, from: number, x: number, y: number, z: number): number {
  return lengthOf(data[from] - x || 0, data[from + 1] - y || 0, data[from + 2] - z || 0);
}
