import * as z from "zod/mini";
import { isRecord } from "./json.ts";
import { isFiniteVec3, toVec3, type Vec3, type VectorLike } from "./vec3.ts";

/** Named values and the schema of each: a mechanic's props, or an event's payload. */
export type Fields = Readonly<Record<string, z.core.$ZodType>>;
/** Fields once checked, with their defaults filled in. */
export type Checked<F extends Fields> = z.output<z.ZodMiniObject<F, z.core.$strip>>;
/** Fields as a caller writes them. */
export type Written<F extends Fields> = z.input<z.ZodMiniObject<F, z.core.$strip>>;

/**
 * A value that has several spellings, or that zod cannot describe. `read` gives its one form, or
 * undefined to refuse it; `jsonSchema` is what editors are told.
 */
export function spelled<In, Out>(
  rule: string,
  read: (value: unknown) => Out | undefined,
  jsonSchema: Record<string, unknown>,
): z.ZodMiniType<Out, In> {
  const accepted = z.custom<In>((value) => read(value) !== undefined, { error: rule });
  accepted.register(z.globalRegistry, jsonSchema);
  return z.pipe(
    accepted,
    z.transform((value: In) => read(value) as Out),
  );
}

function vector(rule: string, minimum?: number): z.ZodMiniType<Vec3, VectorLike> {
  const part = { type: "number", minimum };
  return spelled(
    rule,
    (value) => {
      const parts = toVec3(value);
      const fits = parts && isFiniteVec3(parts) && Math.min(...parts) >= (minimum ?? -Infinity);
      return fits ? parts : undefined;
    },
    {
      anyOf: [
        { type: "array", items: part, minItems: 3, maxItems: 3 },
        { type: "object", properties: { x: part, y: part, z: part }, required: ["x", "y", "z"] },
      ],
    },
  );
}

/**
 * Schemas for props and payloads, each with the rule that its error states.
 *
 * @example
 * const events = { "saucer.caught": { ballId: is.text, position: is.vector } };
 */
export const is = {
  number: z.number("must be a finite number"),
  nonNegative: z.number("must be a finite number, 0 or more").check(z.gte(0)),
  positive: z.number("must be a finite number above 0").check(z.gt(0)),
  count: z.int("must be a whole number, 0 or more").check(z.gte(0)),
  text: z.string("must be a string"),
  flag: z.boolean("must be true or false"),
  vector: vector("must be three finite numbers, as [x, y, z] or { x, y, z }"),
  size: vector("must be three finite numbers of 0 or more, as [x, y, z] or { x, y, z }", 0),
  /** Numbers by name. zod's own record would drop the name "__proto__". */
  tally: spelled<Record<string, number>, Record<string, number>>(
    'must map names to finite numbers, as in { "Player": 0 }',
    (value) =>
      isRecord(value) && Object.values(value).every(Number.isFinite)
        ? ({ ...value } as Record<string, number>)
        : undefined,
    { type: "object", additionalProperties: { type: "number" } },
  ),
  oneOf: <const Choices extends readonly string[]>(...choices: Choices) =>
    z.enum(choices, `must be one of ${choices.map((choice) => `"${choice}"`).join(", ")}`),
  listOf: <Item extends z.core.$ZodType>(item: Item) => z.array(item, "must be a list"),
  object: <F extends Fields>(fields: F) => z.object(fields, "must be an object"),
  optional: z.optional,
  orNull: z.nullable,
};

/**
 * A prop: its type, default and description, from which validation, the JSON Schema and the
 * tuning panel all follow.
 *
 * @example
 * const props = { holdTime: prop(is.nonNegative, 1, "Seconds that a ball is held.") };
 */
export function prop<Schema extends z.core.$ZodType>(
  schema: Schema,
  fallback: z.core.util.NoUndefined<z.output<Schema>>,
  description?: string,
): z.ZodMiniDefault<Schema> {
  const withDefault = z._default(schema, fallback);
  z.globalRegistry.add(withDefault, { description, default: fallback });
  return withDefault;
}

const objects = new WeakMap<Fields, z.ZodMiniObject>();

/** The one object schema for a set of fields. */
export function schemaOf(fields: Fields): z.ZodMiniObject {
  let schema = objects.get(fields);
  if (!schema) objects.set(fields, (schema = is.object(fields)));
  return schema;
}

/** The default of each prop that has one. */
export function defaultsOf<F extends Fields>(props: F): Checked<F> {
  return schemaOf(props).parse({}) as Checked<F>;
}
