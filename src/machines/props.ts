import * as v from "valibot";
import { isRecord } from "./json.ts";
import { isFiniteVec3, toVec3, type Vec3, type VectorLike } from "./vec3.ts";

/** A valibot schema, with what the JSON Schema and a tuning panel need to know of it. */
export type Schema<In = unknown, Out = In> = v.GenericSchema<In, Out> & {
  json?: Record<string, unknown>;
  description?: string;
};

/** Named values and the schema of each: a mechanic's props, or an event's payload. */
export type Fields = Readonly<Record<string, Schema>>;
/** Fields once checked, with their defaults filled in. */
export type Checked<F extends Fields> = v.InferOutput<v.ObjectSchema<F, undefined>>;
/** Fields as a caller writes them. */
export type Written<F extends Fields> = v.InferInput<v.ObjectSchema<F, undefined>>;

/** A value that passes `test`. `rule` is what an error says of it, and `json` what editors are told. */
export function ruled<Value>(
  rule: string,
  test: (value: unknown) => boolean,
  json?: Schema["json"],
): Schema<Value> {
  return Object.assign(v.custom<Value>(test, rule), { json });
}

/** A value with several spellings. `read` gives its one form, or undefined to refuse it. */
export function spelled<In, Out>(
  rule: string,
  read: (value: unknown) => Out | undefined,
  json?: Schema["json"],
): Schema<In, Out> {
  return v.pipe(
    ruled<In>(rule, (value) => read(value) !== undefined, json),
    v.transform((value) => read(value)!),
  );
}

export function number(
  rule: string,
  json: { type?: "integer"; minimum?: number; exclusiveMinimum?: number; maximum?: number } = {},
): Schema<number> {
  const { minimum = -Infinity, exclusiveMinimum = -Infinity, maximum = Infinity } = json;
  const isKind = json.type ? Number.isSafeInteger : Number.isFinite;
  const fits = (value: number): boolean =>
    isKind(value) && value >= minimum && value > exclusiveMinimum && value <= maximum;
  return ruled(rule, (value) => fits(value as number), { type: "number", ...json });
}

function vector(range: string, minimum?: number): Schema<VectorLike, Vec3> {
  return spelled(
    `must be three finite numbers${range}, as [x, y, z] or { x, y, z }`,
    (value) => {
      const parts = toVec3(value);
      const fits = parts && isFiniteVec3(parts) && Math.min(...parts) >= (minimum ?? -Infinity);
      return fits ? parts : undefined;
    },
    { format: "vector", minimum },
  );
}

export const hasMethods = (value: unknown, ...names: string[]): boolean =>
  isRecord(value) && names.every((name) => typeof value[name] === "function");

export const anyFunction = ruled("must be a function", (value) => typeof value === "function");

export const anyObject = ruled<Record<string, unknown>>("must be an object", isRecord);

/**
 * Schemas for props and payloads, each with the rule that its error states.
 *
 * @example
 * const events = { "saucer.caught": { ballId: is.text, position: is.vector } };
 */
export const is = {
  number: number("must be a finite number"),
  nonNegative: number("must be a finite number, 0 or more", { minimum: 0 }),
  positive: number("must be a finite number above 0", { exclusiveMinimum: 0 }),
  count: number("must be a whole number, 0 or more", { type: "integer", minimum: 0 }),
  text: ruled<string>("must be a string", (value) => typeof value === "string", { type: "string" }),
  flag: ruled<boolean>("must be true or false", (value) => typeof value === "boolean", {
    type: "boolean",
  }),
  vector: vector(""),
  size: vector(" of 0 or more", 0),
  /** Numbers by name. valibot's own record would drop the name "__proto__". */
  tally: spelled<Record<string, number>, Record<string, number>>(
    'must map names to finite numbers, as in { "Player": 0 }',
    (value) =>
      isRecord(value) && Object.values(value).every(Number.isFinite)
        ? ({ ...value } as Record<string, number>)
        : undefined,
    { format: "tally" },
  ),
  oneOf: <const Choice extends string>(...choices: Choice[]): Schema<Choice> =>
    Object.assign(v.picklist(choices, `must be one of "${choices.join('", "')}"`), {
      json: { type: "string", enum: choices },
    }),
  listOf: <Item extends Schema>(item: Item) => v.array(item, "must be a list"),
  // valibot's own object would take a list for one.
  object: <F extends Fields>(fields: F) =>
    Object.assign(
      v.pipe(anyObject, v.object(fields, "is needed") as Schema<Record<string, unknown>>),
      {
        fields,
      },
    ) as Schema as Schema<Written<F>, Checked<F>>,
  optional: <Wrapped extends Schema>(schema: Wrapped) => v.optional(schema),
  orNull: <Wrapped extends Schema>(schema: Wrapped) => v.nullable(schema),
};

/**
 * A prop: its type, default and description, from which validation, the JSON Schema and the
 * tuning panel all follow.
 *
 * @example
 * const props = { holdTime: prop(is.nonNegative, 1, "Seconds that a ball is held.") };
 */
export function prop<Wrapped extends Schema>(
  schema: Wrapped,
  fallback: v.InferInput<Wrapped>,
  description?: string,
): v.OptionalSchema<Wrapped, Exclude<v.InferInput<Wrapped>, undefined>> {
  return Object.assign(v.optional(schema, fallback), { description }) as never;
}

const objects = new WeakMap<Fields, Schema>();

export function parseFields<F extends Fields>(
  fields: F,
  value: unknown,
): v.SafeParseResult<Schema<Written<F>, Checked<F>>> {
  if (!objects.has(fields)) objects.set(fields, is.object(fields));
  return v.safeParse(objects.get(fields) as Schema<Written<F>, Checked<F>>, value);
}

const defaults = new WeakMap<Fields, unknown>();

/** The default of each prop that has one. The object is shared. */
export function defaultsOf<F extends Fields>(props: F): Checked<F> {
  if (!defaults.has(props)) defaults.set(props, parseFields(props, {}).output);
  return defaults.get(props) as Checked<F>;
}
