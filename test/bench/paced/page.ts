import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import wasm from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";
import { playPaced } from "./play-paced.ts";

globalThis.playPaced = async (job) => {
  if (!crossOriginIsolated) throw new Error("The page is not isolated, so its clock is coarse.");
  const havok = await HavokPhysics({ locateFile: () => wasm });
  return playPaced(job, ({ gravity } = {}) => {
    const engine = new NullEngine();
    const scene = new Scene(engine);
    const plugin = gravity && new HavokPlugin(true, havok);
    if (plugin) scene.enablePhysics(Vector3.FromArray(gravity), plugin);
    return { scene, plugin, [Symbol.dispose]: () => engine.dispose() };
  });
};
