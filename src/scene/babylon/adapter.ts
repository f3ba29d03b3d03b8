// These two add `getPhysicsEngine` to Scene and `physicsBody` to TransformNode.
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import "@babylonjs/core/Physics/v2/physicsEngineComponent.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Adapter, Tracked } from "../../actors/ports.ts";
import type { Vec3 } from "../../machines/vec3.ts";
import type { StageComponents } from "../stage-props.ts";
import { Bodies } from "./bodies.ts";
import { Bounces } from "./bounces.ts";
import { buildMesh } from "./build-mesh.ts";
import { Movers } from "./movers.ts";
import { NodeFinder } from "./node-finder.ts";
import { bodyOf, measure, readPlainPositions, readPosition, writePosition } from "./nodes.ts";

export class BabylonAdapter implements Adapter<TransformNode> {
  readonly reportsMoves = true;
  readonly getMeshWorldPosition = readPosition;
  readonly getDiameter = measure;
  /** Called at each step while there are Physics components and no engine. */
  onNoEngine: (() => void) | undefined;
  readonly scene: Scene;
  readonly #nodes: ReadonlyMap<string, TransformNode>;
  readonly #bodies: Bodies;
  readonly #bounces: Bounces;
  readonly #finder: NodeFinder;
  readonly #movers = new Movers();
  /** Entities whose nodes are disabled. While there are none, no node need be asked. */
  readonly #absent = new Set<Tracked<TransformNode>>();

  constructor(scene: Scene, nodes: ReadonlyMap<string, TransformNode>) {
    this.scene = scene;
    this.#nodes = nodes;
    this.#bodies = new Bodies(scene);
    this.#bounces = new Bounces(scene);
    this.#finder = new NodeFinder(scene);
  }

  isInPlay(node: TransformNode): boolean {
    return this.#absent.size === 0 || node.isEnabled();
  }

  readPositions(
    nodes: readonly (TransformNode | undefined)[],
    out: Float64Array,
    unread: number[],
  ): void {
    readPlainPositions(nodes, out, unread, this.#absent.size > 0);
  }

  setInPlay(node: TransformNode, isInPlay: boolean): void {
    if (node.isEnabled() !== isInPlay) node.setEnabled(isInPlay);
  }

  setMeshPosition(node: TransformNode, x: number, y: number, z: number): void {
    writePosition(node, x, y, z);
    this.#bounces.notePlaced(node);
  }

  getVelocity(node: TransformNode): Vec3 | undefined {
    return bodyOf(node)?.getLinearVelocity().asArray();
  }

  setVelocity(node: TransformNode, x: number, y: number, z: number): void {
    bodyOf(node)?.setLinearVelocity(new Vector3(x, y, z));
  }

  getSpin(node: TransformNode): Vec3 | undefined {
    return bodyOf(node)?.getAngularVelocity().asArray();
  }

  setSpin(node: TransformNode, x: number, y: number, z: number): void {
    bodyOf(node)?.setAngularVelocity(new Vector3(x, y, z));
  }

  accepts(handle: unknown): boolean {
    return handle instanceof TransformNode;
  }

  findHandle(id: string): TransformNode | undefined {
    const given = this.#nodes.get(id);
    return given && !given.isDisposed() ? given : this.#finder.find(id);
  }

  createHandle({ id, components }: Tracked<TransformNode>): TransformNode | undefined {
    const { MeshPrimitive } = components as StageComponents;
    return MeshPrimitive && !this.#nodes.has(id)
      ? buildMesh(id, MeshPrimitive, this.scene)
      : undefined;
  }

  destroyHandle(node: TransformNode): void {
    if (node.isDisposed()) return;
    // What the game has hung on our mesh is the game's.
    for (const child of node.getChildren()) {
      if (child instanceof TransformNode) child.setParent(null);
      else child.parent = null;
    }
    node.dispose();
  }

  track(node: TransformNode, entity: Tracked<TransformNode>): () => void {
    const { Physics } = entity.components as StageComponents;
    const noteEnabled = (): void => {
      if (node.isEnabled()) {
        this.#absent.delete(entity);
        entity.moved();
      } else {
        this.#absent.add(entity);
        entity.leftPlay();
      }
    };
    noteEnabled();
    const switched = node.onEffectiveEnabledStateChangedObservable.add(noteEnabled);
    const disposed = node.onDisposeObservable.add(() => entity.lost());
    if (node.isDisposed()) entity.lost();
    if (Physics) this.#bodies.add(node, Physics);
    const unwatch = entity.carriesZones && this.#movers.watch(node, entity);
    if (unwatch) this.#bounces.add(node, entity);
    return () => {
      // A disposed node may be calling its observers now, and would skip one.
      if (!node.isDisposed()) disposed.remove();
      switched.remove();
      this.#absent.delete(entity);
      if (unwatch) {
        unwatch();
        this.#bounces.remove(node, entity);
      }
      if (Physics) this.#bodies.remove(node);
    };
  }

  /** Catches up with an engine or bodies that have appeared since the last physics step. */
  beforePhysics(): void {
    this.#bodies.beforePhysics();
    this.#bounces.beforePhysics();
  }

  beforeStep(): void {
    this.#finder.beforeStep();
    this.#movers.beforeStep();
    if (!this.#bodies.needsEngine) return;
    this.#bodies.buildWaiting();
    if (this.#bodies.needsEngine) this.onNoEngine?.();
  }
}
