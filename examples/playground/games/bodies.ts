// The Havok bodies that a scene file has no words for: curved walls and fields of pins.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsMaterial } from "@babylonjs/core/Physics/v2/physicsMaterial.js";
import {
  PhysicsShapeBox,
  PhysicsShapeCapsule,
  PhysicsShapeContainer,
  type PhysicsShape,
} from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Field, Point } from "./game.ts";

/** A line through points. A path of one point is a round post. */
export type Path = readonly Point[];

export const mirror = (path: Path): Path => path.map(([x, z]) => [-x, z]);

export const box = (left: number, near: number, right: number, far: number): Path => [
  [left, near],
  [right, near],
  [right, far],
  [left, far],
];

/** Points on a circle, between two angles in degrees. */
export function arc([x, z]: Point, radius: number, from: number, to: number): Path {
  const pieces = Math.ceil(Math.abs(to - from) / 6);
  return Array.from({ length: pieces + 1 }, (_, index) => {
    const angle = ((from + ((to - from) * index) / pieces) * Math.PI) / 180;
    return [x + radius * Math.cos(angle), z + radius * Math.sin(angle)];
  });
}

/** The straight pieces of a path. `turn` is about the y axis, from along x. */
export function piecesOf(path: Path): { middle: Point; length: number; turn: number }[] {
  return path.slice(1).map(([x, z], index) => {
    const [fromX, fromZ] = path[index];
    return {
      middle: [(x + fromX) / 2, (z + fromZ) / 2],
      length: Math.hypot(x - fromX, z - fromZ),
      turn: -Math.atan2(z - fromZ, x - fromX),
    };
  });
}

export interface Walls {
  paths: readonly Path[];
  thickness: number;
  /** How far they reach to either side of the board's plane. */
  reach: number;
  /** Whether the board stands in the xy plane. Otherwise it lies in xz. */
  upright?: boolean;
}

/** The rotation that takes a flat board's x and z to an upright one's x and y. */
export const standing = (): Quaternion => Quaternion.RotationAxis(Vector3.Right(), -Math.PI / 2);

/** One static body for a set of walls, with rounded corners and ends. */
export function buildWalls(scene: Scene, walls: Walls, material: PhysicsMaterial): void {
  const { paths, thickness, reach, upright } = walls;
  const container = new PhysicsShapeContainer(scene);
  const add = (shape: PhysicsShape): void => {
    shape.material = material;
    container.addChild(shape);
    scene.onDisposeObservable.addOnce(() => shape.dispose());
  };
  for (const [x, z] of paths.flat()) {
    const ends = [new Vector3(x, -reach, z), new Vector3(x, reach, z)] as const;
    add(new PhysicsShapeCapsule(...ends, thickness / 2, scene));
  }
  for (const { middle, length, turn } of paths.flatMap(piecesOf)) {
    const center = new Vector3(middle[0], 0, middle[1]);
    const size = new Vector3(length, 2 * reach, thickness);
    add(new PhysicsShapeBox(center, Quaternion.RotationAxis(Vector3.Up(), turn), size, scene));
  }
  const node = new TransformNode("walls", scene);
  if (upright) node.rotationQuaternion = standing();
  addBody(node, container, PhysicsMotionType.STATIC);
}

/** Gives a node a body, whose shape is freed with the scene. */
export function addBody(
  node: TransformNode,
  shape: PhysicsShape,
  motion: PhysicsMotionType,
): PhysicsBody {
  const scene = node.getScene();
  const body = new PhysicsBody(node, motion, false, scene);
  body.shape = shape;
  scene.onDisposeObservable.addOnce(() => shape.dispose());
  return body;
}

export function bodyOf(field: Field, id: string): PhysicsBody {
  const body = field.handle(id)?.physicsBody;
  if (!body) throw new Error(`This game needs "${id}" to have a MeshPrimitive and Physics.`);
  return body;
}

/** The ids of the scene's entities that have a tag. */
export function tagged(field: Field, tag: string): string[] {
  const entities = Object.entries(field.scene().entities);
  return entities.filter(([, { tags }]) => tags?.includes(tag)).map(([id]) => id);
}
