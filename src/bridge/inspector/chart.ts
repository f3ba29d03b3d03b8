import type { AnyStateMachine } from "xstate";
import { nameOf } from "./names.ts";

/** A machine's config as plain JSON, which can tell whether an inspector has read all of it. */
export class Chart {
  /** How many objects deep it goes. */
  readonly depth: number;
  /** The last reader did not reach the bottom: an inspector silently drops what is too deep. */
  isCut = false;
  readonly #config: object;

  constructor(machine: AnyStateMachine) {
    const text = JSON.stringify({ ...machine.config, context: undefined }, (_, value: unknown) =>
      typeof value === "function" ? { type: nameOf(value) } : value,
    );
    this.#config = JSON.parse(text) as object;
    const { holder, key, value, depth } = fieldsOf(this.#config, 1).reduce((deepest, field) =>
      field.depth > deepest.depth ? field : deepest,
    );
    this.depth = depth;
    Object.defineProperty(holder, key, {
      get: () => {
        this.isCut = false;
        return value;
      },
    });
  }

  read(): object {
    this.isCut = true;
    return this.#config;
  }
}

interface Field {
  holder: object;
  key: string;
  value: unknown;
  depth: number;
}

function* fieldsOf(holder: object, depth: number): Generator<Field> {
  for (const [key, value] of Object.entries(holder)) {
    yield { holder, key, value, depth };
    if (typeof value === "object" && value !== null) yield* fieldsOf(value as object, depth + 1);
  }
}
