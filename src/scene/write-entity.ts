import type { Definition } from "../actors/entity.ts";
import { copyJson, isSameJson } from "../machines/json.ts";
import { defaultsOf, type Fields } from "../machines/props.ts";
import { stageFields } from "./stage-props.ts";

function withoutDefaults(fields: Fields, props: unknown): object {
  const usual = defaultsOf(fields);
  const changed = Object.entries(props as object).filter(
    ([key, value]) => !isSameJson(value, usual[key]),
  );
  return copyJson(Object.fromEntries(changed));
}

/** An entity as a scene would write it. Pass its instances as `mechanics` for their live edits. */
export function writeEntity(
  definition: Definition,
  mechanics = definition.mechanics,
): {
  tags?: string[];
  components: Record<string, object>;
} {
  const { tags } = definition;
  const components: Record<string, object> = {};
  for (const [name, props] of Object.entries(definition.components)) {
    components[name] = withoutDefaults(stageFields.get(name)!, props);
  }
  for (const { mechanic, props } of mechanics) {
    components[mechanic.name] = withoutDefaults(mechanic.props, props);
  }
  return tags.length > 0 ? { tags: [...tags], components } : { components };
}
