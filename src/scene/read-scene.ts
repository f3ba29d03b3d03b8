import type { Definition } from "../actors/entity.ts";
import { builtInMechanics } from "../machines/built-in.ts";
import { PlayfieldError } from "../machines/error.ts";
import { isRecord } from "../machines/json.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import { nearMiss, show } from "../machines/wording.ts";
import { LIMITS } from "./limits.ts";
import { EntityReader } from "./read-entity.ts";
import { stageFields } from "./stage-props.ts";

/** The built-in mechanics, then the user's. */
export function withBuiltIns(own: readonly Mechanic[] = []): Mechanic[] {
  const mechanics = [...new Set<Mechanic>([...builtInMechanics, ...own])];
  const names = new Set(stageFields.keys());
  for (const mechanic of mechanics) {
    if (!isRecord(mechanic) || !mechanic.machine) {
      throw new PlayfieldError(
        `${show(mechanic)} is not a mechanic. Make one with defineMechanic().`,
      );
    }
    if (names.has(mechanic.name)) {
      throw new PlayfieldError(
        `There are two components named ${show(mechanic.name)}. Rename one.`,
      );
    }
    names.add(mechanic.name);
  }
  return mechanics;
}

/** Checks a whole scene. It throws one error that lists every problem. */
export function readScene(
  scene: unknown,
  mechanics: readonly Mechanic[],
): { definitions: [string, Definition][]; warnings: string[] } {
  const entities = entitiesOf(scene);
  checkEntityCount(entities.length);
  const reader = new EntityReader(mechanics);
  const definitions = entities.map(([id, entity]): [string, Definition] => [
    id,
    reader.read(id, entity),
  ]);
  reader.findings.refuse("The scene is not valid.");
  return { definitions, warnings: reader.warnings() };
}

export function checkEntityCount(count: number): void {
  if (count <= LIMITS.entities) return;
  throw new PlayfieldError(`${count} entities is past the limit of ${LIMITS.entities}.`);
}

/** An entity may itself be named "entities", or "components", so the shape decides. */
function isEntity(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { tags, components } = value;
  if (Array.isArray(tags)) return true;
  return isRecord(components) && !("components" in components || "tags" in components);
}

function entitiesOf(scene: unknown): [string, unknown][] {
  if (!isRecord(scene) || scene instanceof Map || scene instanceof Promise) {
    const advice = typeof scene === "string" ? " Pass a file's text through parseScene()." : "";
    throw new PlayfieldError(`A scene is a plain object of entities, not ${show(scene)}.${advice}`);
  }
  if (scene.entities !== undefined && !isEntity(scene.entities)) {
    if (isRecord(scene.entities)) return Object.entries(scene.entities);
    throw new PlayfieldError(
      `"entities" must map ids to entities, but is ${show(scene.entities)}.`,
    );
  }
  const entities = Object.entries(scene).filter(
    // A name, a version or a "$schema" may stand beside bare entities too.
    ([, value]) => typeof value !== "string" && typeof value !== "number",
  );
  for (const [key, value] of entities) {
    const isMap = isRecord(value) && !isEntity(value) && Object.values(value).some(isEntity);
    if (!isMap) continue;
    const advice = nearMiss(key, ["entities"])
      ? 'Did you mean "entities"?'
      : "Entities do not nest.";
    throw new PlayfieldError(`${show(key)} holds entities instead of components. ${advice}`);
  }
  return entities;
}
