import { PlayfieldError } from "../machines/error.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import { anyObject, is } from "../machines/props.ts";
import { checkOptions } from "../machines/validation.ts";
import { didYouMean, show } from "../machines/wording.ts";
import { readScene, withBuiltIns } from "../scene/read-scene.ts";
import type { Playfield, Scene } from "../scene/types.ts";

import { describeTransition } from "./chart.ts";
import { explore, stateIn } from "./explore.ts";
import { runPath, runTour } from "./run.ts";
import { subjectsOf, type Subject } from "./subject.ts";

export interface ModelOptions {
  /** The game's own mechanics, as given to the playfield. */
  mechanics?: readonly Mechanic[];
  /** The entities to take through every transition. By default, up to three of each mechanic. */
  entities?: readonly string[];
  /** Whether paths may add balls, where a zone watches a tag that fewer than two have. */
  spareBalls?: boolean;
}

/** One test. */
export interface ModelPath {
  /** Unique, as in `Goal Net: Ball enters the box, Ball leaves the box, wait → idle`. */
  name: string;
  mechanic: string;
  /** The entities that it tests. */
  entities: string[];
  /**
   * Plays the path on a playfield made from the same scene, and then puts that back as it was.
   * It throws a `PlayfieldError` if the playfield and the model differ.
   */
  run<Own extends Mechanic, Handle>(field: Playfield<Own, Handle>): void;
}

export interface ModelPaths extends Array<ModelPath> {
  /** The transitions that no path takes, one sentence each. */
  unreached: string[];
}

const optionFields = {
  mechanics: is.optional(is.listOf(anyObject)),
  entities: is.optional(is.listOf(is.text)),
  spareBalls: is.optional(is.flag),
};

/** How many entities of one mechanic get all their paths, unless the caller chooses. */
const IN_DEPTH = 3;

/**
 * Generates tests for a scene from its machines: between them, they take every transition.
 *
 * @example
 * for (const path of modelPaths(scene)) test(path.name, () => path.run(createPlayfield(scene)));
 */
export function modelPaths(scene: Scene, options: ModelOptions = {}): ModelPaths {
  checkOptions(optionFields, options, "modelPaths(): the options are not valid.");
  const { entities, spareBalls = true } = options;
  const mechanics = withBuiltIns(options.mechanics);
  const subjects = subjectsOf(readScene(scene, mechanics).definitions, mechanics, spareBalls);
  checkNamed(entities ?? [], new Set(subjects.map(({ id }) => id)));

  const paths = Object.assign([] as ModelPath[], { unreached: [] as string[] });
  for (const [{ name: mechanic }, group] of Map.groupBy(subjects, (each) => each.mechanic)) {
    const chosen = entities ? group.filter(({ id }) => entities.includes(id)) : variety(group);
    for (const subject of chosen) {
      const title = `${mechanic} ${subject.id}`;
      const { ends, unreached } = explore(subject);
      for (const end of ends) {
        const { steps } = end;
        paths.push({
          name: `${title}: ${steps.map(({ name }) => name).join(", ")} → ${stateIn(end)}`,
          mechanic,
          entities: [subject.id],
          run: (field) => runPath(field as unknown as Playfield, subject, steps),
        });
      }
      paths.unreached.push(...unreached.map((each) => `${title}, ${describeTransition(each)}`));
    }
    const others = group.filter((subject) => !chosen.includes(subject));
    if (others.length === 0) continue;
    paths.push({
      name: `${mechanic}: ${others.length} more, once each`,
      mechanic,
      entities: others.map(({ id }) => id),
      run: (field) => runTour(field as unknown as Playfield, others),
    });
  }
  return paths;
}

/** The first few subjects whose props differ. */
function variety(subjects: Subject[]): Subject[] {
  const kinds = Map.groupBy(subjects, ({ props }) => JSON.stringify(props));
  return Array.from(kinds.values().take(IN_DEPTH), ([first]) => first);
}

function checkNamed(ids: readonly string[], known: Set<string>): void {
  const problems = ids
    .filter((id) => !known.has(id))
    .map((id) => `${show(id)} is no entity with a mechanic.${didYouMean(id, known)}`);
  if (problems.length > 0) throw new PlayfieldError("modelPaths(): unknown entities.", problems);
}
