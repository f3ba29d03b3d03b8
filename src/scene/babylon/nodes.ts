// Reading and moving Babylon nodes so that the answer is right between physics and render.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsPrestepType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { IPhysicsEnginePluginV2 } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { blankVec3, setVec3, type Vec3 } from "../../machines/vec3.ts";

const target = new Vector3();
const landed = blankVec3();

/** The scene's physics plugin, if it is one of the kind that has bodies, as Havok is. */
export function pluginOf(scene: Scene): IPhysicsEnginePluginV2 | undefined {
  const engine = scene.getPhysicsEngine();
  if (engine?.getPluginVersion() !== 2) return undefined;
  return engine.getPhysicsPlugin() as IPhysicsEnginePluginV2;
}

export function bodyOf(node: TransformNode): PhysicsBody | undefined {
  return node.physicsBody && pluginOf(node.getScene()) ? node.physicsBody : undefined;
}

export function readPosition(node: TransformNode, out: Vec3): void {
  if (isPlain(node)) {
    // Unforced, a matrix is the one from the last render, and physics has run since.
    node.parent?.computeWorldMatrix(true);
    const { x, y, z } = plainPosition(node);
    setVec3(out, x, y, z);
  } else {
    const { m } = node.computeWorldMatrix(true);
    setVec3(out, m[12], m[13], m[14]);
  }
}

/** Reads the plain nodes that are in play, and lists the others. */
export function readPlainPositions(
  nodes: readonly (TransformNode | undefined)[],
  out: Float64Array,
  unread: number[],
  mayBeDisabled: boolean,
): void {
  let refreshed: TransformNode["parent"] = null;
  // Backwards, because physics has just written them forwards, and the last are still in cache.
  for (let index = nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    if (node === undefined || !isPlain(node) || (mayBeDisabled && !node.isEnabled())) {
      unread.push(index);
      continue;
    }
    const { parent } = node;
    if (parent !== null && parent !== refreshed) (refreshed = parent).computeWorldMatrix(true);
    const { x, y, z } = plainPosition(node);
    out[3 * index] = x;
    out[3 * index + 1] = y;
    out[3 * index + 2] = z;
  }
}

/** Whether its position and its parent's matrix are all that place it. */
function isPlain(node: TransformNode): boolean {
  if (node.isUsingPivotMatrix() || node.isWorldMatrixFrozen) return false;
  return node.parent === null || (node.parent instanceof TransformNode && !node.billboardMode);
}

/** A plain node's world position, by its parent's matrix as last computed. Do not keep it. */
function plainPosition({ parent, position }: TransformNode): Vector3 {
  if (parent === null) return position;
  return Vector3.TransformCoordinatesToRef(position, parent.worldMatrixFromCache, target);
}

/** Moves a node and its body. Left behind, the body would pull the node back at the next step. */
export function writePosition(node: TransformNode, x: number, y: number, z: number): void {
  const turn = node.rotationQuaternion;
  if (turn && !Number.isFinite(turn.lengthSquared())) turn.set(0, 0, 0, 1);
  node.parent?.computeWorldMatrix(true);
  place(node, x, y, z);
  if (node.isUsingPivotMatrix()) {
    // `setAbsolutePosition` ignores the pivot, which shifts the node by a constant.
    readPosition(node, landed);
    place(node, 2 * x - landed[0], 2 * y - landed[1], 2 * z - landed[2]);
  }

  const body = bodyOf(node);
  if (!body || !Number.isFinite(x + y + z)) return;
  const prestep = body.getPrestepType();
  body.setPrestepType(PhysicsPrestepType.TELEPORT);
  (pluginOf(node.getScene()) as HavokPlugin).setPhysicsBodyTransformation(body, node);
  body.setPrestepType(prestep);
}

function place(node: TransformNode, x: number, y: number, z: number): void {
  node.setAbsolutePosition(target.set(x, y, z));
  // A frozen matrix is only computed again when its node is dirty.
  if (node.isWorldMatrixFrozen) node.markAsDirty();
  node.computeWorldMatrix(true);
}

/** The largest extent of a node's geometry, or of its children's if it has none. */
export function measure(node: TransformNode): number | undefined {
  if (node instanceof AbstractMesh && node.getTotalVertices() > 0) return extentOf(node);
  const parts = node.getChildMeshes().filter((mesh) => mesh.getTotalVertices() > 0);
  return parts.length > 0 ? Math.max(...parts.map(extentOf)) : undefined;
}

function extentOf(mesh: AbstractMesh): number {
  if (mesh.parent) mesh.computeWorldMatrix(true);
  const scale = mesh.parent ? mesh.absoluteScaling : mesh.scaling;
  const half = mesh.getRawBoundingInfo().boundingBox.extendSize;
  return (
    2 * Math.max(Math.abs(half.x * scale.x), Math.abs(half.y * scale.y), Math.abs(half.z * scale.z))
  );
}
