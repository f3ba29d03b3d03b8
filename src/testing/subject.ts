import type { Definition } from "../actors/entity.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import type { Fields } from "../machines/props.ts";
import type { Vec3 } from "../machines/vec3.ts";
import type { PathZone, SampleZone } from "../machines/zones.ts";

export type Props = Record<string, unknown>;

/** A ball that a path may move. */
export interface TestBall {
  id: string;
  tags: readonly string[];
  /** The scene lacks it, so the path adds it. */
  isSpare: boolean;
  serial: number;
  diameter: number;
  start: Vec3;
  /** Where its own mechanics would act on it: out of bounds, say. */
  hazards: SampleZone[];
}

/** One mechanic on one entity, under test. Sizes and places are the scene's until it is run. */
export interface Subject {
  id: string;
  mechanic: Mechanic;
  props: Props;
  /** What its path zones are relative to. */
  origin: Vec3;
  balls: TestBall[];
  /** The payload fields of every bus event. */
  payloads: ReadonlyMap<string, Fields>;
}

export function pathZones(mechanic: Mechanic, props: Props): PathZone[] {
  return mechanic.phase === "sample" ? [] : (mechanic.zones?.(props) ?? []);
}

export function sampleZones(mechanic: Mechanic, props: Props): SampleZone[] {
  return mechanic.phase === "sample" ? mechanic.zones(props) : [];
}

export function watches({ ballId, ballTag }: PathZone, { id, tags }: TestBall): boolean {
  return id === ballId || (ballTag !== undefined && tags.includes(ballTag));
}

/** Two balls show all that "another ball" can do to a chart. */
const BALLS_PER_TAG = 2;

/** Every mechanic on every entity of a scene, each with the balls that will exercise it. */
export function subjectsOf(
  entities: [string, Definition][],
  mechanics: readonly Mechanic[],
  spareBalls: boolean,
): Subject[] {
  const definitions = new Map(entities);
  const payloads = new Map(mechanics.flatMap(({ events }) => Object.entries(events)));
  const balls = new Map<string, TestBall>();
  const byTag = new Map<string, TestBall[]>();

  function ballNamed(id: string): TestBall {
    const { tags = [], diameter, position, mechanics: own = [] } = definitions.get(id) ?? {};
    return balls.getOrInsertComputed(id, () => ({
      id,
      tags,
      isSpare: false,
      serial: balls.size,
      diameter: diameter || 1,
      start: position ?? [0, 0, 0],
      hazards: own.flatMap(({ mechanic, props }) => sampleZones(mechanic, props)),
    }));
  }

  function ballsTagged(tag: string): TestBall[] {
    const found = entities.filter(([, { tags }]) => tags.includes(tag)).slice(0, BALLS_PER_TAG);
    const cast = found.map(([id]) => ballNamed(id));
    while (spareBalls && cast.length < BALLS_PER_TAG) {
      let id = `spare ${tag}`;
      for (let count = 2; definitions.has(id) || balls.has(id); count++)
        id = `spare ${tag} ${count}`;
      const diameter = cast[0]?.diameter ?? 1;
      cast.push(Object.assign(ballNamed(id), { tags: [tag], isSpare: true, diameter }));
    }
    return cast;
  }

  return entities.flatMap(([id, definition]) =>
    definition.mechanics.map(({ mechanic, props }): Subject => {
      const watched = pathZones(mechanic, props).flatMap(({ ballId, ballTag }) => [
        ...(ballId ? [ballNamed(ballId)] : []),
        ...(ballTag ? byTag.getOrInsertComputed(ballTag, ballsTagged) : []),
      ]);
      const cast = mechanic.phase === "sample" ? [ballNamed(id)] : [...new Set(watched)];
      const origin = (mechanic.followsMesh && definition.position) || ([0, 0, 0] satisfies Vec3);
      return { id, mechanic, props, origin, balls: cast, payloads };
    }),
  );
}
