// Each frame compares what was drawn with what is there. That costs a few reads for each instance,
// and in return the game tells the overlay nothing, and pays nothing when there is none.
import type { Scene } from "@babylonjs/core/scene.js";
import type { AnyMachineSnapshot, StateValue } from "xstate";
import type { Instance } from "../../../actors/instance.ts";
import type { World } from "../../../actors/world.ts";
import type { Vec3 } from "../../../machines/vec3.ts";
import { Batch } from "./batch.ts";
import { colorOf, GREY } from "./colors.ts";
import { strokesOf, type Figure, type Stroke } from "./strokes.ts";

const ORIGIN: Vec3 = [0, 0, 0];

/** An instance, as it was last drawn. */
interface Sketch {
  instance: Instance;
  props: Instance["props"];
  strokes: Stroke[];
  slots: number[];
  state: StateValue | undefined;
  anchor: Vec3 | undefined;
}

/** The outlines of all of a world's zones and markers. */
export class Drawing {
  #sketches: Sketch[] = [];
  readonly #batches: Record<Figure["kind"], Batch>;
  readonly #world: World;

  constructor(world: World, scene: Scene) {
    this.#world = world;
    this.#batches = { line: new Batch("line", scene), circle: new Batch("circle", scene) };
    this.#layOut();
  }

  update(): void {
    if (this.#isOutdated()) this.#layOut();
    else for (const sketch of this.#sketches) this.#draw(sketch, false);
    for (const batch of Object.values(this.#batches)) batch.upload();
  }

  /** Whether an instance has come, gone or been tuned. */
  #isOutdated(): boolean {
    const count = this.#world.instances.values().reduce((sum, { size }) => sum + size, 0);
    return (
      count !== this.#sketches.length ||
      this.#sketches.some(({ instance, props }) => instance.retired || instance.props !== props)
    );
  }

  #layOut(): void {
    const before = new Map(this.#sketches.map((sketch) => [sketch.instance, sketch]));
    const instances = this.#world.instances.values().flatMap((each) => each);
    this.#sketches = Array.from(instances, (instance) => {
      const old = before.get(instance);
      return old?.props === instance.props ? old : this.#sketch(instance);
    });
    const batches = this.#batches;
    for (const batch of Object.values(batches)) batch.clear();
    for (const sketch of this.#sketches) {
      sketch.slots = sketch.strokes.map(({ kind }) => batches[kind].claim());
    }
    for (const batch of Object.values(batches)) batch.allocate();
    for (const sketch of this.#sketches) this.#draw(sketch, true);
  }

  #sketch(instance: Instance): Sketch {
    let strokes: Stroke[] = [];
    try {
      strokes = strokesOf(instance);
    } catch (error) {
      // A mechanic's own `markers` threw, which must not stop the render.
      this.#world.publisher.fail(error);
    }
    const { props } = instance;
    return { instance, props, strokes, slots: [], state: undefined, anchor: undefined };
  }

  #draw(sketch: Sketch, isForced: boolean): void {
    const { instance, strokes, slots } = sketch;
    const { actor, mechanic, props } = instance;
    const state = (actor?.getSnapshot() as AnyMachineSnapshot | undefined)
      ?.value as Sketch["state"];
    const anchor = this.#anchorOf(instance);
    if (!isForced && state === sketch.state && isSamePlace(anchor, sketch.anchor)) return;
    sketch.state = state;
    sketch.anchor = anchor && [...anchor];
    const color = props.enabled === false ? GREY : colorOf(mechanic.machine.root, state);
    for (const [index, stroke] of strokes.entries()) {
      const origin = stroke.isCarried ? anchor : ORIGIN;
      this.#batches[stroke.kind].write(slots[index], stroke, origin, color);
    }
  }

  /** Where the rules have the zones. Until a step has placed them, where it is going to. */
  #anchorOf({ mechanic, entity }: Instance): Vec3 | undefined {
    if (!mechanic.followsMesh) return ORIGIN;
    return entity.isAnchored ? entity.anchor : this.#world.meshes.anchorOf(entity);
  }
}

function isSamePlace(a: Vec3 | undefined, b: Vec3 | undefined): boolean {
  return a && b ? a[0] === b[0] && a[1] === b[1] && a[2] === b[2] : a === b;
}
