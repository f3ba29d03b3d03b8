import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Path } from "./bodies.ts";

/** A convex outline, anticlockwise from above, raised from the floor to a height. */
export function createPrism(name: string, outline: Path, height: number, scene: Scene): Mesh {
  const count = outline.length;
  const ring = (y: number): number[] => outline.flatMap(([x, z]) => [x, y, z]);
  // The lid has a ring of its own, to keep its edge sharp.
  const positions = [...ring(height), ...ring(height), ...ring(0)];
  const indices = outline.flatMap((_, index) => {
    const next = (index + 1) % count;
    const [top, nextTop] = [count + index, count + next];
    const side = [top, top + count, nextTop, nextTop, top + count, nextTop + count];
    return index > 0 && next > 0 ? [0, index, next, ...side] : side;
  });
  const normals: number[] = [];
  VertexData.ComputeNormals(positions, indices, normals);
  const mesh = new Mesh(name, scene);
  Object.assign(new VertexData(), { positions, indices, normals }).applyToMesh(mesh);
  return mesh;
}
