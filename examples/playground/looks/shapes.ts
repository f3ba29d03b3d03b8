import type { Material } from "@babylonjs/core/Materials/material.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { piecesOf, type Path } from "../games/bodies.ts";
import type { Field } from "../games/game.ts";
import { plastic } from "./paint.ts";
import type { Stage } from "./stage.ts";

export interface Band {
  thickness: number;
  bottom: number;
  top: number;
}

/** Walls along paths, as one mesh. */
export function createWalls(paths: readonly Path[], band: Band, material: Material): Mesh {
  const scene = material.getScene();
  const { thickness, bottom, top } = band;
  const [height, y] = [top - bottom, (top + bottom) / 2];
  const posts = paths.flat().map(([x, z]) => {
    const post = CreateCylinder("post", { diameter: thickness, height, tessellation: 10 }, scene);
    post.position.set(x, y, z);
    return post;
  });
  const planks = paths.flatMap(piecesOf).map(({ middle, length, turn }) => {
    const plank = CreateBox("plank", { width: length, height, depth: thickness }, scene);
    plank.position.set(middle[0], y, middle[1]);
    plank.rotation.y = turn;
    return plank;
  });
  const walls = Mesh.MergeMeshes([...posts, ...planks], true, true)!;
  walls.material = material;
  return walls;
}

/** Dark walls with a strip of neon along the top. */
export function createNeonWalls(
  stage: Stage,
  paths: readonly Path[],
  { color, ...band }: Band & { color: string },
): Mesh {
  const walls = createWalls(paths, band, plastic(stage.scene, "#343a6e"));
  const strip = { thickness: band.thickness * 0.42, bottom: band.top, top: band.top + 0.04 };
  createWalls(paths, strip, plastic(stage.scene, color, 1)).parent = walls;
  stage.castShadows(walls);
  return walls;
}

/** Hangs a part on a mesh, at a height above its middle. */
export function attach(part: Mesh, parent: TransformNode, y: number, material: Material): Mesh {
  part.parent = parent;
  part.position.y = y;
  part.material = material;
  return part;
}

export const meshOf = (field: Field, id: string): Mesh => field.handle(id) as Mesh;

/** Turns a plain cylinder into a bumper: a bright rim round a dark top, and a jewel in that. */
export function crown(stage: Stage, mesh: Mesh): void {
  const { scene } = stage;
  const { x: radius, y: top } = mesh.getBoundingInfo().boundingBox.extendSize;
  const disc = (diameter: number, height: number) =>
    CreateCylinder("cap", { diameter, diameterTop: diameter * 0.85, height }, scene);
  const rim = { diameter: radius * 1.9, thickness: radius * 0.2, tessellation: 28 };
  const own = mesh.material ?? plastic(scene, "#ffffff");
  attach(CreateTorus("rim", rim, scene), mesh, top, own);
  attach(disc(radius * 1.8, 0.1), mesh, top + 0.02, plastic(scene, "#1b1740"));
  attach(disc(radius * 0.9, 0.16), mesh, top + 0.08, own);
  stage.castShadows(mesh);
}
