import { UtilityLayerRenderer } from "@babylonjs/core/Rendering/utilityLayerRenderer.js";
import { Subscription } from "rxjs";
import { engineOf, type AnyPlayfield } from "../../../bridge/engine.ts";
import { PlayfieldError } from "../../../machines/error.ts";
import { BabylonAdapter } from "../adapter.ts";
import { Drawing } from "./drawing.ts";

/**
 * Draws every zone and spawn point over the scene, coloured by its machine's state, until the
 * returned function is called or the playfield is disposed.
 *
 * @example
 * const hide = showOverlay(attachPlayfield(scene, rules));
 */
export function showOverlay(field: AnyPlayfield): () => void {
  const { world, teardown } = engineOf(field, "showOverlay");
  const { adapter } = world.meshes;
  if (!(adapter instanceof BabylonAdapter)) {
    throw new PlayfieldError("showOverlay() needs a playfield made by attachPlayfield().");
  }
  // The layer is a scene of its own, so the game's picks, searches and effects never meet our meshes.
  const layer = new UtilityLayerRenderer(adapter.scene, false);
  const drawing = new Drawing(world, layer.utilityLayerScene);
  layer.utilityLayerScene.onBeforeRenderObservable.add(() => drawing.update());

  const subscription = new Subscription(() => layer.dispose());
  teardown.add(subscription);
  return () => subscription.unsubscribe();
}
