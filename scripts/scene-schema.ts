import { builtInMechanics } from "../src/machines/built-in.ts";
import type { Fields, Schema } from "../src/machines/props.ts";
import { HEX_COLOR, stageFields } from "../src/scene/stage-props.ts";

type Json = Record<string, unknown>;
type Described = Schema & { wrapped?: Described; default?: unknown; fields?: Fields };

/** Values with several spellings are only named in their schemas, which every game bundles. */
function expand(json: Json): Json {
  const part = { type: "number", minimum: json.minimum };
  const three = { type: "array", items: part, minItems: 3, maxItems: 3 };
  const named = { properties: { x: part, y: part, z: part }, required: ["x", "y", "z"] };
  const formats: Record<string, Json> = {
    vector: { anyOf: [three, { type: "object", ...named }] },
    color: { anyOf: [three, { type: "string", pattern: HEX_COLOR.source }, { type: "object" }] },
    tally: { type: "object", additionalProperties: part },
  };
  return formats[json.format as string] ?? json;
}

function describe(schema: Described): Json {
  if (schema.fields) return describeFields(schema.fields, true);
  if (!schema.wrapped) return expand(schema.json ?? {});
  const inner = describe(schema.wrapped);
  if (schema.type === "nullable") return { ...inner, type: [inner.type, "null"] };
  return { description: schema.description, ...inner, default: schema.default };
}

function describeFields(fields: Fields, additionalProperties: boolean): Json {
  const properties = Object.entries(fields).map(([name, schema]) => [name, describe(schema)]);
  return { type: "object", properties: Object.fromEntries(properties), additionalProperties };
}

/** The JSON Schema of a scene file, from the schemas that check one. */
export function sceneSchema(): Json {
  const components = Object.fromEntries([
    ...Array.from(stageFields, ([name, fields]) => [name, describeFields(fields, true)] as const),
    ...builtInMechanics.map(({ name, props }) => [name, describeFields(props, false)] as const),
  ]);
  const references = Object.keys(components).map((name) => [name, { $ref: `#/$defs/${name}` }]);
  const entity = {
    type: "object",
    properties: {
      tags: { type: "array", items: { type: "string" } },
      components: { type: "object", properties: Object.fromEntries(references) },
    },
  };
  const anEntity = { $ref: "#/$defs/entity" };
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "A playfield scene",
    type: "object",
    if: { required: ["entities"] },
    // oxlint-disable-next-line unicorn/no-thenable -- the keyword is JSON Schema's.
    then: { properties: { entities: { type: "object", additionalProperties: anEntity } } },
    else: { additionalProperties: { anyOf: [anEntity, { type: ["string", "number"] }] } },
    $defs: { entity, ...components },
  };
}
