import type { AnyActor } from "xstate";
import { builtInMechanics } from "../machines/built-in.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import type { Entity } from "./entity.ts";
import type { Sentry } from "./sentry.ts";
import type { Zone } from "./space/zone.ts";

/** One mechanic on one entity: a particular goal, say. */
export class Instance {
  readonly entity: Entity;
  readonly mechanic: Mechanic;
  readonly isBuiltIn: boolean;
  props: Record<string, unknown>;
  /** Made on first need. Until then, the machine is in its initial state. */
  actor: AnyActor | undefined = undefined;
  /** A path-phase mechanic has zones, and a sample-phase one has a sentry. */
  zones: Zone[] = [];
  sentry: Sentry | undefined = undefined;
  /** The game time at which its machine asked to be woken. */
  alarm: number | null = null;
  /** The alarm had come when this step began. */
  isDue = false;
  retired = false;

  constructor(entity: Entity, mechanic: Mechanic, props: Record<string, unknown>) {
    this.entity = entity;
    this.mechanic = mechanic;
    this.isBuiltIn = (builtInMechanics as readonly unknown[]).includes(mechanic);
    this.props = props;
  }
}

/** The order in which they were added. */
export function byOrder(a: Instance, b: Instance): number {
  const { instances, order } = a.entity;
  return order - b.entity.order || instances.indexOf(a) - instances.indexOf(b);
}
