import type { Definition } from "../actors/entity.ts";
import { isRecord } from "../machines/json.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import { anyObject, is } from "../machines/props.ts";
import { Findings, noteUnknownKeys, readFields } from "../machines/validation.ts";
import { didYouMean, nearMiss, show, simplify } from "../machines/wording.ts";
import { diameterOf, materialProps, stageFields, type StageComponents } from "./stage-props.ts";

const entityFields = { tags: is.optional(is.listOf(is.text)), components: is.optional(anyObject) };

/** Reads entities, and gathers all that is wrong with them. */
export class EntityReader {
  readonly findings = new Findings();
  readonly #mechanics: readonly Mechanic[];
  readonly #names: string[];
  /** Components that are not ours. */
  readonly #skipped = new Set<string>();
  readonly #shared = new Map<string, unknown>();

  constructor(mechanics: readonly Mechanic[]) {
    this.#mechanics = mechanics;
    this.#names = [...stageFields.keys(), ...mechanics.map(({ name }) => name)];
  }

  /** The result is only sound if no problem was found. */
  read(id: string, entity: unknown): Definition {
    const { findings } = this;
    const where = `Entity ${show(id)}`;
    if (id === "") findings.problems.push("An entity's id must not be empty.");
    const tags = this.#readOutline(where, entity);
    const written = isRecord(entity) && isRecord(entity.components) ? entity.components : {};
    for (const name of Object.keys(written)) {
      if (!this.#names.includes(name)) this.#skip(where, name);
    }

    const components: Record<string, unknown> = {};
    for (const [name, fields] of stageFields) {
      if (written[name] === undefined) continue;
      const options = { where: `${where}, ${name}`, unknownKeys: "warn", findings } as const;
      components[name] = readFields(fields, written[name], options);
    }
    const { MeshPrimitive: writtenMesh } = written;
    if (isRecord(writtenMesh) && isRecord(writtenMesh.material)) {
      const options = { where: `${where}, material`, unknownKeys: "warn", findings } as const;
      noteUnknownKeys(materialProps, writtenMesh.material, options);
    }

    const mechanics = this.#mechanics
      .filter(({ name }) => Object.hasOwn(written, name) && written[name] !== undefined)
      .map((mechanic) => ({
        mechanic,
        props: this.readProps(id, mechanic, written[mechanic.name]),
      }));
    const mesh = (components as StageComponents).MeshPrimitive;
    const diameter = mesh && diameterOf(mesh);
    return { tags, mechanics, components, position: mesh?.position, diameter };
  }

  readProps(id: string, mechanic: Mechanic, written: unknown): Record<string, unknown> {
    const { findings } = this;
    const where = `Entity ${show(id)}, ${mechanic.name}`;
    const props = readFields(mechanic.props, written, { where, unknownKeys: "refuse", findings });
    if (!props) return {};
    for (const [name, rule] of Object.entries(mechanic.check?.(props) ?? {})) {
      if (rule) findings.problems.push(`${where}: ${name} is ${show(props[name])}, but ${rule}.`);
    }
    return this.#share(props);
  }

  /** The warnings so far, with one for all the skipped components. */
  warnings(): string[] {
    const { warnings } = this.findings;
    const shown = warnings.slice(0, 10);
    if (warnings.length > 10) shown.push(`${warnings.length - 10} more props are ignored.`);
    if (this.#skipped.size === 0) return shown;
    const skipped = [...this.#skipped].slice(0, 20);
    const advice = skipped.map((name) => didYouMean(name, this.#names)).join("");
    const list = skipped.map((name) => show(name)).join(", ");
    return [...shown, `Skipped components that playfield does not implement: ${list}.${advice}`];
  }

  /** Checks the keys of an entity, and gives its tags. */
  #readOutline(where: string, entity: unknown): string[] {
    const { findings } = this;
    const astray =
      isRecord(entity) && Object.keys(entity).filter((key) => this.#names.includes(key));
    for (const name of astray || []) {
      findings.problems.push(`${where}: ${name} must be inside "components".`);
    }
    const outline = readFields(entityFields, entity, { where, unknownKeys: "warn", findings });
    return this.#share([...new Set(outline?.tags)].filter((tag) => tag !== ""));
  }

  /** Equal values become one object, which large scenes are the smaller and faster for. */
  #share<T>(value: T): T {
    const key = JSON.stringify(value);
    if (!this.#shared.has(key)) this.#shared.set(key, value);
    return this.#shared.get(key) as T;
  }

  #skip(where: string, name: string): void {
    if (this.#skipped.has(name)) return;
    const meant = nearMiss(name, this.#names);
    // A typo may be someone else's component, but another spelling of the same word is not.
    if (meant === undefined || simplify(meant) !== simplify(name)) this.#skipped.add(name);
    else
      this.findings.problems.push(
        `${where}: unknown component ${show(name)}. Did you mean "${meant}"?`,
      );
  }
}
