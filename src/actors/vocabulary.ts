import { PlayfieldError } from "../machines/error.ts";
import type { Input, Mechanic } from "../machines/mechanic.ts";
import { is, ruled, type Fields } from "../machines/props.ts";
import { effects } from "../machines/protocol.ts";
import { Findings, readFields } from "../machines/validation.ts";
import { didYouMean, show } from "../machines/wording.ts";
import type { BusEvent } from "./ports.ts";

/** The bus events that belong to no mechanic. */
export const worldEvents = {
  "meshprimitive.created": {
    entityId: is.text,
    handle: ruled<unknown>("must be a mesh", (handle) => handle !== undefined && handle !== null),
  },
  "meshprimitive.disposed": { entityId: is.text },
  "match.reset": {},
};

export interface Route extends Input {
  mechanic: Mechanic;
}

/** The events that one playfield knows, and the mechanics that each is for. */
export class Vocabulary {
  readonly #payloads = new Map<string, Fields>(Object.entries(worldEvents));
  readonly #routes = new Map<string, Route[]>();

  constructor(mechanics: readonly Mechanic[]) {
    const problems = [];
    for (const { name, events } of mechanics) {
      for (const [type, fields] of Object.entries(events)) {
        const isTaken =
          Object.hasOwn(effects, type) || (this.#payloads.get(type) ?? fields) !== fields;
        if (isTaken) problems.push(`${name} declares the event ${show(type)}, which exists.`);
        this.#payloads.set(type, fields);
      }
    }
    for (const mechanic of mechanics) {
      for (const [type, input] of Object.entries(mechanic.inputs ?? {})) {
        if (!this.#payloads.has(type)) problems.push(`${mechanic.name}: ${this.unknown(type)}`);
        this.#routes.set(type, [...(this.#routes.get(type) ?? []), { ...input, mechanic }]);
      }
    }
    if (problems.length > 0) throw new PlayfieldError("The mechanics do not fit.", problems);
  }

  routesOf(type: string): readonly Route[] | undefined {
    return this.#routes.get(type);
  }

  /** Why `type` is not an event, or undefined if it is one. */
  unknown(type: unknown): string | undefined {
    if (this.#payloads.has(type as string)) return undefined;
    const advice = typeof type === "string" ? didYouMean(type, this.#payloads.keys()) : "";
    return `There is no event ${show(type)}.${advice}`;
  }

  /** A checked copy of an event, or a sentence that says what is wrong with it. */
  read(type: string, payload: unknown, fields = this.#payloads.get(type)): BusEvent | string {
    if (!fields) return this.unknown(type)!;
    const findings = new Findings();
    const options = { where: `Payload of ${show(type)}`, unknownKeys: "ignore", findings } as const;
    const checked = readFields(fields, payload === undefined ? {} : payload, options);
    return checked ? { type, payload: checked } : findings.problems.join(" ");
  }
}
