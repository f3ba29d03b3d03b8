import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { attachPlayfield } from "playfield/babylon";

const scene = new Scene(new NullEngine());
scene.activeCamera = new FreeCamera("camera", Vector3.Zero(), scene);
const ball = CreateSphere("ball", {}, scene);

const field = attachPlayfield(scene, {
  Net: { components: { Goal: { ballEntity: ball.name, center: [0, 1, 8] } } },
});
field.bus.on("goal.scored", ({ triggerEntityId }) => console.log("Goal by", triggerEntityId));

for (const z of [6, 10]) {
  ball.position.set(0, 1, z);
  scene.render();
}
scene.dispose();
