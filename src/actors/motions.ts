// How every ball is moving, and how far it is from anything that it could cross.
//
// Each step goes through all of this, and nearly always finds nothing to do, so it is one array of
// numbers with a record for each ball, and no ball's object is touched until it has run out of room.
// A record is named by `at`, the index of its first number. Retired balls share the one at 0.
import { setVec3, unsigned, type Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import type { Path } from "./path.ts";
import { CAUTION, type Side, type Sphere, type Surroundings } from "./space/search.ts";

/** x, y and z of the last sample, or NaN if there is none or it was not finite. */
const SAMPLE = 0;
/** x, y and z of the last step between samples that differ, the seconds that took, and those since. */
const STEP = 3;
const SPAN = 6;
const WAITED = 7;
/** See `Surroundings`. */
const SLACK = 8;
const LOW = 9;
const HIGH = 12;
/** x, y, z and radius, then the side of it to stay on. */
const LANDMARK = 15;
const RADIUS = 18;
const SIDE = 19;
const RECORD = 20;

export interface History {
  step: Vec3;
  span: number;
  waited: number;
}

export class Motions {
  /** The balls and their handles. A ball's index in these is its `place`. */
  readonly balls: Ball[] = [];
  readonly handles: unknown[] = [];
  /** The same handles, but only of the balls that are in play. */
  readonly playing: unknown[] = [];
  /** x, y and z of what the adapter has said of each ball in this step. */
  readings = new Float64Array(4 * 3);
  #data = new Float64Array(4 * RECORD);

  add(ball: Ball): void {
    ball.at = this.balls.push(ball) * RECORD;
    this.handles.push(undefined);
    this.playing.push(undefined);
    if (ball.at === this.#data.length) {
      this.#data = doubled(this.#data);
      this.readings = doubled(this.readings);
    }
    this.restart(ball.at);
  }

  /** The last record fills the gap. */
  remove(ball: Ball): void {
    const last = this.balls.at(-1)!;
    const place = placeOf(ball.at);
    this.#data.copyWithin(ball.at, last.at, last.at + RECORD);
    this.readings.copyWithin(3 * place, 3 * placeOf(last.at), 3 * this.balls.length);
    for (const list of [this.balls, this.handles, this.playing]) {
      list[place] = list.at(-1);
      list.pop();
    }
    last.at = ball.at;
    ball.at = 0;
  }

  setHandle({ at }: Ball, handle: unknown): void {
    this.handles[placeOf(at)] = handle;
  }

  isInPlay(at: number): boolean {
    return at > 0 && this.playing[placeOf(at)] !== undefined;
  }

  leavePlay(at: number): void {
    if (at > 0) this.playing[placeOf(at)] = undefined;
  }

  /** Notes where the adapter says that a ball in play is. */
  read(place: number, point: Vec3): void {
    const { readings } = this;
    readings[3 * place] = point[0];
    readings[3 * place + 1] = point[1];
    readings[3 * place + 2] = point[2];
    this.playing[place] = this.handles[place];
  }

  reading(at: number, out: Vec3): Vec3 {
    return vectorAt(this.readings, 3 * placeOf(at), out);
  }

  sample(at: number, out: Vec3): Vec3 {
    return vectorAt(this.#data, at + SAMPLE, out);
  }

  /**
   * Takes the reading as the sample, for every ball that can have crossed nothing. Writes the
   * places of the others that are in play to `restless`, and counts them.
   */
  coast(dt: number, restless: number[]): number {
    const { readings, playing } = this;
    const data = this.#data;
    const { length: places } = playing;
    // The call unboxes it once, and not in every turn.
    const seconds = Math.abs(dt);
    let count = 0;
    for (let place = 0; place < places; place++) {
      // The mask spares each index below an overflow check.
      const at = ((place + 1) * RECORD) & 0xfff_ffff;
      const x = readings[3 * place];
      const y = readings[3 * place + 1];
      const z = readings[3 * place + 2];
      const dx = x - data[at + SAMPLE];
      const dy = y - data[at + SAMPLE + 1];
      const dz = z - data[at + SAMPLE + 2];
      const squared = dx * dx + dy * dy + dz * dz;
      const slack = data[at + SLACK] - Math.sqrt(squared);
      const radius = data[at + RADIUS];
      // By Pythagoras, a step that grazes the landmark ends no further out than this allows.
      const clearance =
        (squaredAcross(data, at + LANDMARK, x, y, z) - radius * radius) * data[at + SIDE];
      if (slack > 0 && clearance > squared && isInBounds(data, at, x, y, z)) {
        data[at + SLACK] = slack;
        step(data, at, x, y, z, dx, dy, dz, seconds);
      } else if (playing[place] !== undefined) {
        restless[count++] = place;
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
    this.#data.fill(NaN, at + SAMPLE, at + STEP).fill(0, at + STEP, at + LOW);
    if (point) this.#data.set(point, at + SAMPLE);
  }

  history(at: number): History {
    const data = this.#data;
    const step = vectorAt(data, at + STEP, [NaN, NaN, NaN]);
    return { step, span: data[at + SPAN], waited: data[at + WAITED] };
  }

  setHistory(at: number, { step, span, waited }: History): void {
    this.#data.set([...step, span, waited], at + STEP);
  }

  /** Whether its sample is inside a landmark that it is to stay in, with no call to look again. */
  isWithin(at: number): boolean {
    const data = this.#data;
    return data[at + SIDE] < 0 && data[at + SLACK] > 0 && this.#leash(at) > 0;
  }

  /** Renews its bounds and its slack, and keeps its landmark. */
  renew(at: number, surroundings: Surroundings): void {
    this.#setBounds(at, surroundings);
    this.#data[at + SLACK] = Math.min(surroundings.slack, surroundings.leash) * CAUTION;
  }

  learn(at: number, surroundings: Surroundings): void {
    this.#setBounds(at, surroundings);
    this.#data[at + SLACK] = surroundings.slack * CAUTION;
    this.#setLandmark(at, surroundings.landmark, 1);
  }

  /** Swaps the landmark for another, and keeps as clear of the old one as it is now. */
  keepTo(at: number, sphere: Sphere, side: Side): void {
    this.limit(at, this.#leash(at));
    this.#setLandmark(at, sphere, side);
  }

  /** Lowers a ball's slack. At zero, it searches at its next step. */
  limit(at: number, distance: number): void {
    const slack = distance * CAUTION;
    if (!(slack >= this.#data[at + SLACK])) this.#data[at + SLACK] = slack > 0 ? slack : 0;
  }

  /** Lowers each ball's slack to its distance from a sphere, or to zero. */
  limitAll(sphere?: Sphere): void {
    const data = this.#data;
    for (let at = RECORD; at <= this.balls.length * RECORD; at += RECORD) {
      this.limit(at, sphere ? awayFrom(data, at, sphere.x, sphere.y, sphere.z) - sphere.radius : 0);
    }
  }

  /** How far its sample is from crossing its landmark. */
  #leash(at: number): number {
    const data = this.#data;
    const centre = at + LANDMARK;
    const away = awayFrom(data, at, data[centre], data[centre + 1], data[centre + 2]);
    return (away - data[at + RADIUS]) * data[at + SIDE];
  }

  #setBounds(at: number, { low, high }: Surroundings): void {
    const data = this.#data;
    for (let axis = 0; axis < 3; axis++) {
      data[at + LOW + axis] = low[axis];
      data[at + HIGH + axis] = high[axis];
    }
  }

  #setLandmark(at: number, { x, y, z, radius }: Sphere, side: Side): void {
    const data = this.#data;
    data[at + LANDMARK] = x;
    data[at + LANDMARK + 1] = y;
    data[at + LANDMARK + 2] = z;
    data[at + RADIUS] = radius;
    data[at + SIDE] = side;
  }
}

const placeOf = (at: number): number => ((at / RECORD) | 0) - 1;

function doubled(data: Float64Array): Float64Array<ArrayBuffer> {
  const longer = new Float64Array(2 * data.length);
  longer.set(data);
  return longer;
}

function vectorAt(data: Float64Array, at: number, out: Vec3): Vec3 {
  return setVec3(out, unsigned(data[at]), unsigned(data[at + 1]), unsigned(data[at + 2]));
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

function isInBounds(data: Float64Array, at: number, x: number, y: number, z: number): boolean {
  const isAbove = x > data[at + LOW] && y > data[at + LOW + 1] && z > data[at + LOW + 2];
  return isAbove && x < data[at + HIGH] && y < data[at + HIGH + 1] && z < data[at + HIGH + 2];
}

function awayFrom(data: Float64Array, at: number, x: number, y: number, z: number): number {
  return Math.sqrt(squaredAcross(data, at + SAMPLE, x, y, z));
}

/** The squared distance between two points, one of which goes on for ever along its NaN axes. */
function squaredAcross(data: Float64Array, from: number, x: number, y: number, z: number): number {
  const dx = data[from] - x;
  const dy = data[from + 1] - y;
  const dz = data[from + 2] - z;
  return (dx * dx || 0) + (dy * dy || 0) + (dz * dz || 0);
}
