import type { AnyMachineSnapshot, AnyStateNode, StateValue } from "xstate";
import { UNDECLARED, type Definition } from "../actors/entity.ts";
import type { CheckedSnapshot } from "../actors/restore.ts";
import { SNAPSHOT_VERSION, snapshotFields } from "../actors/snapshot-format.ts";
import type { SavedEntity, SavedInstance } from "../actors/snapshot-format.ts";
import { PlayfieldError } from "../machines/error.ts";
import { copyJson, isRecord } from "../machines/json.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import type { Checked, Fields } from "../machines/props.ts";
import { readFields, readOrRefuse, type Findings } from "../machines/validation.ts";
import { show } from "../machines/wording.ts";
import { isShallowJson, LIMITS } from "./limits.ts";
import { EntityReader } from "./read-entity.ts";
import { checkEntityCount } from "./read-scene.ts";

/** Checks the version and the outline of a snapshot or a recording. */
export function readStored<F extends Fields>(
  kind: "snapshot" | "recording",
  version: number,
  fields: F,
  stored: unknown,
): Checked<F> {
  if (!isRecord(stored) || stored.version === undefined) {
    const advice = typeof stored === "string" ? " Pass its text through JSON.parse()." : "";
    throw new PlayfieldError(`${show(stored)} is not a ${kind}.${advice}`);
  }
  if (stored.version !== version) {
    throw new PlayfieldError(
      `The ${kind} has version ${show(stored.version)}, but this release of playfield reads version ${version}.`,
    );
  }
  const where = `The ${kind}`;
  return readOrRefuse(fields, stored, {
    where,
    unknownKeys: "ignore",
    summary: `${where} is damaged.`,
  });
}

export function readSnapshot(stored: unknown, mechanics: readonly Mechanic[]): CheckedSnapshot {
  if (isRecord(stored) && Array.isArray(stored.entities)) checkEntityCount(stored.entities.length);
  const snapshot = readStored("snapshot", SNAPSHOT_VERSION, snapshotFields, stored);
  const reader = new EntityReader(mechanics);
  const { findings } = reader;
  const definitions = new Map<string, Definition>();
  let lastOrder = -1;
  for (const { id, order, entity, instances } of snapshot.entities) {
    const definition = entity ? reader.read(id, entity) : UNDECLARED;
    const complain = (problem: string) => findings.problems.push(`Entity ${show(id)} ${problem}.`);
    if (definitions.has(id)) complain("appears twice");
    if (order <= lastOrder || order >= snapshot.added) complain("is out of order");
    const expected = definition.mechanics.map(({ mechanic }) => mechanic.name);
    const found = instances.map(({ mechanic }) => mechanic);
    const foreign = found.find((name) => !mechanics.some((mechanic) => mechanic.name === name));
    if (foreign !== undefined)
      complain(`has a ${show(foreign)}: pass that in the mechanics option`);
    else if (String(found.toSorted()) !== String(expected.toSorted())) {
      complain(`has the state of ${show(found)}, but the mechanics ${show(expected)}`);
    }
    definitions.set(id, definition);
    lastOrder = order;
  }
  findings.refuse("The snapshot cannot be restored.");

  const entities = snapshot.entities.map((saved) => {
    const definition = definitions.get(saved.id)!;
    checkReferences(saved, definitions, findings);
    const instances = definition.mechanics.map(({ mechanic, props }) => {
      const instance = saved.instances.find((each) => each.mechanic === mechanic.name)!;
      const state = readState(saved.id, mechanic, props, instance, findings);
      return { saved: instance, state };
    });
    return { saved, definition, instances };
  });
  findings.refuse("The snapshot is damaged.");
  return { ...snapshot, entities };
}

function checkReferences(
  { id, ball }: SavedEntity,
  definitions: Map<string, Definition>,
  { problems }: Findings,
): void {
  const seen = new Set<string>();
  for (const contact of ball?.contacts ?? []) {
    const part = definitions
      .get(contact.id)
      ?.mechanics.find(({ mechanic }) => mechanic.name === contact.mechanic);
    const zones = part && part.mechanic.phase !== "sample" ? part.mechanic.zones?.(part.props) : [];
    const key = JSON.stringify(contact);
    if (!zones?.some(({ name }) => name === contact.zone) || seen.has(key)) {
      problems.push(`Ball ${show(id)} cannot be in ${show(contact)}.`);
    }
    seen.add(key);
  }
  for (const other of ball?.struck ?? []) {
    if (!definitions.has(other))
      problems.push(`Ball ${show(id)} struck ${show(other)}, which is missing.`);
  }
}

function readState(
  id: string,
  { name, machine, memory: fields }: Mechanic,
  props: object,
  { actor }: SavedInstance,
  findings: Findings,
): AnyMachineSnapshot | undefined {
  if (!actor) return undefined;
  const where = `Entity ${show(id)}, ${name}`;
  if (!isShallowJson(actor)) {
    findings.problems.push(`${where} must be JSON of at most ${LIMITS.nesting} levels.`);
  } else if (restsIn(machine.root, actor.state)) {
    const reading = { where, unknownKeys: "ignore", findings } as const;
    const memory = copyJson({
      ...actor.memory,
      ...(fields && readFields(fields, actor.memory, reading)),
    });
    const context = { ...memory, id, props };
    return machine.resolveState({
      value: actor.state as StateValue,
      context,
    }) as AnyMachineSnapshot;
  } else {
    findings.problems.push(`${where} cannot be in the state ${show(actor.state)}.`);
  }
  return undefined;
}

/** Whether `value` names states of `node` in which a machine can stand between events. */
function restsIn(node: AnyStateNode, value: unknown): boolean {
  if (node.always?.some(({ guard, target }) => !guard && target)) return false;
  if (typeof value === "string") return restsIn(node, { [value]: {} });
  if (!isRecord(value)) return false;
  const active = Object.entries(value);
  const children = Object.keys(node.states).length;
  return (
    active.length === (node.type === "parallel" ? children : Math.min(1, children)) &&
    active.every(
      ([key, inner]) => Object.hasOwn(node.states, key) && restsIn(node.states[key], inner),
    )
  );
}
