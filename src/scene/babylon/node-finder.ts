import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** A node can be renamed without a sign, so a name that is missing is sought again this often. */
const RETRY_STEPS = 30;
/** A node is usually added just before its entity, so this many of the newest are tried first. */
const NEWEST = 8;

/** Finds nodes by name. Babylon's own search reads every node each time. */
export class NodeFinder {
  #byName = new Map<string, TransformNode>();
  #indexed: unknown[] = [];
  #age = 0;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  beforeStep(): void {
    this.#age++;
  }

  find(name: string): TransformNode | undefined {
    const { meshes, transformNodes } = this.#scene;
    const matches = (node: TransformNode | undefined): boolean =>
      node?.name === name && !node.isDisposed();
    const known = this.#byName.get(name);
    if (matches(known)) return known;

    const state = [meshes.length, meshes.at(-1), transformNodes.length, transformNodes.at(-1)];
    const isCurrent = state.every((part, index) => part === this.#indexed[index]);
    if (isCurrent && this.#age < RETRY_STEPS) return undefined;
    if (this.#indexed.length > 0) {
      const recent = [...meshes.slice(-NEWEST), ...transformNodes.slice(-NEWEST)].find(matches);
      if (recent) return recent;
    }
    // Reversed, so that of two with one name the first mesh wins, as in `getNodeByName`.
    const nodes = [...meshes, ...transformNodes].filter((node) => !node.isDisposed()).toReversed();
    this.#byName = new Map(nodes.map((node) => [node.name, node]));
    this.#indexed = state;
    this.#age = 0;
    return this.#byName.get(name);
  }
}
