import type { SceneView } from "./mechanic.ts";
import { show, simplify } from "./wording.ts";

/** Warns that no ball has `tag`: at once if another tag looks like it, else when the scene has settled. */
export function* missingTag(tag: string, scene: SceneView): Generator<string> {
  if (scene.hasSeen({ tag })) return;
  const lookalike = [...scene.tags()].find((other) =>
    [tag, `${tag}s`].map(simplify).includes(simplify(other)),
  );
  if (lookalike === undefined && !scene.hasSettled()) return;
  const fix =
    lookalike === undefined
      ? `Add "tags": [${show(tag)}] to each ball.`
      : `Change the tag ${show(lookalike)} to ${show(tag)}.`;
  yield `no entity is tagged ${show(tag)}, so nothing can score here. ${fix}`;
}
