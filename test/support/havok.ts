// A real Babylon scene with real Havok and no screen. It imports no test runner, so the
// benchmarks use it too.
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { readFileSync } from "node:fs";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

const wasm = new URL(import.meta.resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm"));
export const havok = await HavokPhysics({ wasmBinary: new Uint8Array(readFileSync(wasm)).buffer });

export function enableHavok(scene, gravity = [0, 0, 0], useDelta = true) {
  const plugin = new HavokPlugin(useDelta, havok);
  scene.enablePhysics(Vector3.FromArray(gravity), plugin);
  return plugin;
}

/** `render(frames)` renders at `clock.fps`. Pass `gravity` to have physics. */
export function createStage({ gravity, fps = 60, engineOptions } = {}) {
  const clock = { fps };
  const engine = new NullEngine(engineOptions);
  engine.getDeltaTime = () => 1000 / clock.fps;
  const scene = new Scene(engine);
  scene.activeCamera = new FreeCamera("camera", new Vector3(0, 10, -30), scene);
  const plugin = gravity && enableHavok(scene, gravity);
  return {
    engine,
    scene,
    plugin,
    clock,
    render(frames = 1) {
      for (let frame = 0; frame < frames; frame++) scene.render();
    },
    [Symbol.dispose]: () => engine.dispose(),
  };
}
