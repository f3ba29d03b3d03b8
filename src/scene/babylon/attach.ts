import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene as BabylonScene } from "@babylonjs/core/scene.js";
import { engineOf } from "../../bridge/engine.ts";
import { PlayfieldError } from "../../machines/error.ts";
import { isRecord } from "../../machines/json.ts";
import type { Mechanic } from "../../machines/mechanic.ts";
import { show } from "../../machines/wording.ts";
import { createPlayfield } from "../playfield.ts";
import type { Playfield, PlayfieldOptions, Scene } from "../types.ts";
import { BabylonAdapter } from "./adapter.ts";
import { framesOf, onPhysics } from "./frames.ts";

export interface AttachOptions<Own extends Mechanic = never> extends Omit<
  PlayfieldOptions<Own>,
  "adapter"
> {
  /** The game's own nodes, by entity id. An entity that is not here is found by name. */
  nodes?: Readonly<Record<string, TransformNode>>;
}

/**
 * Runs a scene inside a Babylon scene: a step follows each physics step, or each render if there
 * is no physics. It is disposed with the Babylon scene.
 *
 * @example
 * const field = attachPlayfield(scene, { Net: { components: { Goal: { ballEntity: ball.name } } } });
 * field.bus.on("goal.scored", () => console.log("Goal!"));
 */
export function attachPlayfield<Own extends Mechanic = never>(
  babylonScene: BabylonScene,
  scene: Scene,
  options: AttachOptions<Own> = {},
): Playfield<Own, TransformNode> {
  if (!(babylonScene instanceof BabylonScene) || babylonScene.isDisposed) {
    throw new PlayfieldError("attachPlayfield() needs a live Babylon scene as its first argument.");
  }
  if (!isRecord(options) || "adapter" in options) {
    throw new PlayfieldError("attachPlayfield() takes an object of options, without an adapter.");
  }
  const { nodes = {}, frames = framesOf(babylonScene), ...others } = options as AttachOptions<Own>;
  const adapter = new BabylonAdapter(babylonScene, checkNodes(nodes));
  const field = createPlayfield<Own, TransformNode>(scene, { ...others, frames, adapter });

  const { world, teardown } = engineOf(field, "attachPlayfield");
  adapter.onNoEngine = () => {
    adapter.onNoEngine = undefined;
    world.publisher.warn(
      "The scene has Physics components but no physics engine. They get their bodies when you call scene.enablePhysics(gravity, new HavokPlugin(true, havok)).",
    );
  };
  teardown.add(onPhysics(babylonScene, "onBeforePhysicsObservable", () => adapter.beforePhysics()));
  const disposed = babylonScene.onDisposeObservable.add(() => field.dispose());
  teardown.add(() => disposed.remove(true));
  return field;
}

function checkNodes(nodes: unknown): Map<string, TransformNode> {
  if (!isRecord(nodes) || nodes instanceof Map || nodes instanceof TransformNode) {
    throw new PlayfieldError("The nodes option must be a plain object, as in { Ball: mesh }.");
  }
  const entries = Object.entries(nodes);
  const problems = entries
    .filter(([, node]) => !(node instanceof TransformNode))
    .map(([id, node]) => `${show(id)} is ${show(node)}, but must be a mesh or a TransformNode.`);
  if (problems.length > 0) throw new PlayfieldError("The nodes option is not valid.", problems);
  return new Map(entries as [string, TransformNode][]);
}
