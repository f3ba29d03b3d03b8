import { Material } from "@babylonjs/core/Materials/material.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { RegisterThinInstanceMesh } from "@babylonjs/core/Meshes/thinInstanceMesh.pure.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Vec3 } from "../../../machines/vec3.ts";
import type { Figure, Stroke } from "./strokes.ts";

const CIRCLE_SEGMENTS = 48;
const FAINT = 0.45;

/** Each figure as a path, where x stands for its `u` and y for its `v`. */
function pathOf(kind: Figure["kind"]): Vec3[] {
  if (kind === "line") return [0, 1].map((x) => [x, 0, 0]);
  return Array.from({ length: CIRCLE_SEGMENTS + 1 }, (_, index) => {
    const angle = (2 * Math.PI * index) / CIRCLE_SEGMENTS;
    return [Math.cos(angle), Math.sin(angle), 0];
  });
}

/** All the strokes of one kind, as thin instances of one mesh. */
export class Batch {
  readonly #mesh: Mesh;
  #matrices = new Float32Array();
  #colors = new Float32Array();
  #count = 0;
  #isDirty = false;

  constructor(kind: Figure["kind"], scene: Scene) {
    RegisterThinInstanceMesh();
    const material = new StandardMaterial(kind, scene);
    material.fillMode = Material.LineStripDrawMode;
    material.disableLighting = true;
    material.emissiveColor.set(1, 1, 1);
    material.transparencyMode = Material.MATERIAL_ALPHABLEND;

    const path = pathOf(kind);
    const mesh = (this.#mesh = new Mesh(kind, scene));
    mesh.setVerticesData("position", path.flat());
    mesh.setIndices([...path.keys()]);
    mesh.material = material;
    mesh.hasVertexAlpha = true;
    mesh.isPickable = false;
    mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
  }

  /** Starts again with no strokes. */
  clear(): void {
    this.#count = 0;
    this.#isDirty = true;
  }

  /** Makes room for one more stroke, and gives its slot. */
  claim(): number {
    return this.#count++;
  }

  /** Call it between claiming slots and writing to them. */
  allocate(): void {
    if (this.#count * 4 <= this.#colors.length) return;
    const room = 2 ** Math.ceil(Math.log2(this.#count));
    this.#matrices = new Float32Array(room * 16);
    this.#colors = new Float32Array(room * 4);
    this.#mesh.thinInstanceSetBuffer("matrix", this.#matrices, 16, false);
    this.#mesh.thinInstanceSetBuffer("color", this.#colors, 4, false);
  }

  /** Without an origin, the stroke shrinks to nothing. */
  write(slot: number, { at, u, v, isFaint }: Stroke, origin: Vec3 | undefined, color: Vec3): void {
    const matrices = this.#matrices;
    const colors = this.#colors;
    const start = slot * 16;
    for (let axis = 0; axis < 3; axis++) {
      matrices[start + axis] = origin ? u[axis] : 0;
      matrices[start + 4 + axis] = origin ? v[axis] : 0;
      matrices[start + 12 + axis] = origin ? origin[axis] + at[axis] : 0;
      colors[slot * 4 + axis] = color[axis];
    }
    matrices[start + 15] = 1;
    colors[slot * 4 + 3] = isFaint ? FAINT : 1;
    this.#isDirty = true;
  }

  upload(): void {
    if (!this.#isDirty) return;
    this.#isDirty = false;
    // With no instances, Babylon would draw the mesh itself.
    this.#mesh.setEnabled(this.#count > 0);
    this.#mesh.thinInstanceCount = this.#count;
    this.#mesh.thinInstanceBufferUpdated("matrix");
    this.#mesh.thinInstanceBufferUpdated("color");
  }
}
