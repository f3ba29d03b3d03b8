// Reading ten thousand still meshes at every step would cost more than all the rest. So a mesh is
// left alone until Babylon computes a new world position for it. That happens in the render, after
// physics, so from then on the mesh is read at each step, until it has been still for a while.
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Tracked } from "../../actors/ports.ts";

/** How many steps a mesh is read for after it last moved. */
const LINGER = 240;

/** Tells zones when their nodes may have moved. */
export class Movers {
  #steps = 0;
  /** The last step at which each is to be read. */
  readonly #active = new Map<Tracked<TransformNode>, number>();

  /** Watches a node, until the returned function is called. */
  watch(node: TransformNode, entity: Tracked<TransformNode>): () => void {
    // A render computes no matrix for a bare TransformNode, so nothing would announce its moves.
    const isRendered = node instanceof AbstractMesh;
    if (!isRendered) this.#active.set(entity, Infinity);

    let { 12: x, 13: y, 14: z } = node.computeWorldMatrix(true).m;
    const updated = node.onAfterWorldMatrixUpdateObservable.add(() => {
      const { m } = node.worldMatrixFromCache;
      if (!isRendered || (m[12] === x && m[13] === y && m[14] === z)) return;
      ({ 12: x, 13: y, 14: z } = m);
      this.#active.set(entity, this.#steps + LINGER);
    });
    return () => {
      updated.remove();
      this.#active.delete(entity);
    };
  }

  beforeStep(): void {
    this.#steps++;
    if (this.#active.size === 0) return;
    this.#active.forEach((until, entity) => {
      entity.moved();
      if (until <= this.#steps) this.#active.delete(entity);
    });
  }
}
