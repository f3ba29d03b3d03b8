import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Look } from "../../looks/look.ts";
import { plastic } from "../../looks/paint.ts";
import type { Field } from "../game.ts";

/** Room round the scene, and so the least that is shown of an empty one. */
const MARGIN = 1.2;

const meshesOf = (field: Field): Mesh[] =>
  Object.keys(field.scene().entities)
    .map((id) => field.handle(id))
    .filter((node) => node instanceof Mesh);

/** The opposite corners of every mesh and goal. */
function cornersOf(field: Field): Vector3[] {
  const ofMeshes = meshesOf(field).flatMap((mesh) => {
    const { min, max } = mesh.getHierarchyBoundingVectors();
    return [min, max];
  });
  const goals = Object.entries(field.scene().entities).filter(([, each]) => each.components?.Goal);
  const ofGoals = goals.flatMap(([id]) => {
    const { center, size } = field.props(id, "Goal");
    return [-0.5, 0.5].map((side) =>
      Vector3.FromArray(size).scale(side).add(Vector3.FromArray(center)),
    );
  });
  return [...ofMeshes, ...ofGoals];
}

/** Shows a scene as its file describes it. */
export const sandboxLook: Look = {
  view(field) {
    const [first = Vector3.Zero(), ...others] = cornersOf(field);
    const margin = Vector3.One().scale(MARGIN);
    return {
      min: others
        .reduce((a, b) => Vector3.Minimize(a, b), first)
        .subtract(margin)
        .asArray(),
      max: others
        .reduce((a, b) => Vector3.Maximize(a, b), first)
        .add(margin)
        .asArray(),
      direction: () => [-0.55, -0.85, 1],
    };
  },
  dress({ stage, field }) {
    for (const mesh of meshesOf(field)) {
      mesh.material ??= plastic(stage.scene, "#9aa3c7");
      mesh.receiveShadows = true;
      stage.castShadows(mesh);
    }
    return () => {};
  },
};
