import sceneSchema from "playfield/scene.schema.json" with { type: "json" };
import { Pane, type BindingParams } from "tweakpane";
import type { Field } from "../games/game.ts";
import { byId } from "./dom.ts";
import { showError } from "./notices.ts";
import type { Rule } from "./selection.ts";

/** The parts of a prop's JSON Schema that matter here. */
interface Schema {
  type?: string | string[];
  enum?: string[];
  anyOf?: Schema[];
  minimum?: number;
  description?: string;
}

/** How a prop is edited: the pane's options, and the ways to and from the value that it edits. */
interface Editor {
  params?: BindingParams;
  show(value: never): unknown;
  read(shown: never): unknown;
}

const same = (value: unknown): unknown => value;

function editorFor(schema: Schema): Editor {
  if (schema.enum) {
    const options = schema.enum.map((value) => ({ text: String(value), value }));
    return { params: { options }, show: same, read: same };
  }
  if (schema.type === "number") {
    return {
      params: { min: schema.minimum, format: (n: number) => `${+n.toFixed(3)}` },
      show: same,
      read: same,
    };
  }
  if (schema.type === "boolean" || schema.type === "string") return { show: same, read: same };
  if (schema.anyOf?.some(({ type }) => type === "array")) {
    return { show: ([x, y, z]: number[]) => ({ x, y, z }), read: same };
  }
  // A number that may be null, or a tally, is typed as JSON.
  return { show: (value) => JSON.stringify(value), read: (text) => JSON.parse(text) };
}

/** A control for each of a rule's props, made from their schemas. It returns what removes them. */
export function buildTuning(field: Field, { id, mechanic }: Rule): () => void {
  const pane = new Pane({ container: byId("tuning") });
  const { properties } = sceneSchema.$defs[mechanic.name];
  const values: Record<string, unknown> = {};

  for (const [name, schema] of Object.entries<Schema>(properties)) {
    const editor = editorFor(schema);
    const load = () => {
      const props: Record<string, unknown> = field.props(id, mechanic.name);
      values[name] = editor.show(props[name] as never);
    };
    load();
    const binding = pane.addBinding(values, name, editor.params).on("change", ({ value }) => {
      try {
        field.tune(id, mechanic.name, { [name]: editor.read(value as never) });
      } catch (error) {
        showError(error);
        load();
        binding.refresh();
      }
    });
    binding.element.title = schema.description ?? "";
    for (const input of binding.element.querySelectorAll("input, select")) input.ariaLabel = name;
  }
  return () => pane.dispose();
}
