import type { Observer } from "@babylonjs/core/Misc/observable.js";
import { Scene } from "@babylonjs/core/scene.js";
import { Observable } from "rxjs";

/** Babylon simulates no more than this many seconds in one step, and game time keeps to that. */
const LONGEST_STEP = 0.1;

/** Calls back just before each physics step, or just after, from whenever the scene has an engine. */
export function onPhysics(
  scene: Scene,
  moment: "onBeforePhysicsObservable" | "onAfterPhysicsObservable",
  callback: () => void,
): () => void {
  let observer: Observer<Scene> | undefined;
  // These observables do not exist before `enablePhysics`, and last as long as the scene after it.
  const attach = (): void => {
    if (!observer && scene.getPhysicsEngine()) observer = scene[moment].add(callback);
  };
  const watcher = scene.onBeforeAnimationsObservable.add(attach);
  attach();
  // Removal is deferred: this may run inside a notification, which would then skip an observer.
  return () => {
    watcher.remove(true);
    observer?.remove(true);
  };
}

/** The seconds of each physics step when the scene has an engine, and of each render otherwise. */
export function framesOf(scene: Scene): Observable<number> {
  return new Observable((subscriber) => {
    subscriber.add(
      onPhysics(scene, "onAfterPhysicsObservable", () => subscriber.next(physicsStep(scene))),
    );
    // After the render, so that what the game moved for this frame is seen in this frame.
    const rendered = scene.onAfterRenderObservable.add(() => {
      if (!scene.getPhysicsEngine()) subscriber.next(Math.min(frameTime(scene), LONGEST_STEP));
    });
    return () => rendered.remove(true);
  });
}

function frameTime(scene: Scene): number {
  return scene.useConstantAnimationDeltaTime ? 0.016 : scene.getEngine().getDeltaTime() / 1000;
}

/** How long the step that has just run was. Babylon does not say, so this follows its reasoning. */
function physicsStep(scene: Scene): number {
  const physics = scene.getPhysicsEngine()!;
  // `new HavokPlugin(false)` ignores the time that it is given, and has no getter for that.
  const plugin = physics.getPhysicsPlugin() as { _useDeltaForWorldStep?: boolean } | null;
  if (plugin?._useDeltaForWorldStep === false) return physics.getTimeStep();
  const engine = scene.getEngine();
  const lockstep = engine.isDeterministicLockStep() ? engine.getTimeStep() : 0;
  const fixed = (physics.getSubTimeStep() || lockstep) / 1000;
  const frame = Math.max(
    Scene.MinDeltaTime / 1000,
    Math.min(frameTime(scene), Scene.MaxDeltaTime / 1000),
  );
  return Math.min(fixed || frame, LONGEST_STEP) || 1 / 60;
}
