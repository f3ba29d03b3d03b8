import { Actor, createActor, fromTransition } from "xstate";
import type { AnyActor, AnyEventObject, AnyMachineSnapshot } from "xstate";
import { PlayfieldError } from "../machines/error.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import type { Fields } from "../machines/props.ts";
import { effects } from "../machines/protocol.ts";
import { show } from "../machines/wording.ts";
import { Alarms } from "./alarms.ts";
import { takeOutOfPlay } from "./anchors.ts";
import { Audit } from "./audit.ts";
import type { Entity } from "./entity.ts";
import type { Instance } from "./instance.ts";
import { FAULT, hostedLogic } from "./logic.ts";
import { outbox } from "./memoise.ts";
import { Meshes } from "./meshes.ts";
import { Motions } from "./motions.ts";
import type { Adapter, BusEvent, Publisher } from "./ports.ts";
import { Queue } from "./queue.ts";
import { Roster } from "./roster.ts";
import { Samples } from "./sampling.ts";
import type { Sentry } from "./sentry.ts";
import { ZoneIndex } from "./space/zone-index.ts";
import { Vocabulary } from "./vocabulary.ts";

const effectFields = new Map<string, Fields>(Object.entries(effects));

/** The state of one playfield. The other files here are the things that can happen to it. */
export class World {
  /** Game time, in seconds. */
  time = 0;
  steps = 0;
  /** How many entities have ever been added, which is the next one's place in the order. */
  added = 0;
  isStepping = false;
  isRestoring = false;
  isDisposed = false;
  /** An actor has been handed out, so someone else may be listening to any of them. */
  isObserved = false;

  readonly entities = new Map<string, Entity>();
  /** By mechanic name, each in the order they were added. */
  readonly instances = new Map<string, Set<Instance>>();
  readonly sentries = new Set<Sentry>();
  /** The entities whose zones follow their meshes. */
  readonly carriers = new Set<Entity>();
  /** Told of each instance that starts, by `add` or by `restore`. */
  readonly onInstance = new Set<(instance: Instance) => void>();

  /** The parent of every actor. They share its system, which is a third of an actor's memory. */
  readonly root = createActor(
    fromTransition((_, event: AnyEventObject, scope) => {
      if (event.type === "release") scope.stopChild(event.actor);
      else if ("error" in event) this.publisher.fail(event.error);
    }, undefined as void),
  ).start();
  readonly index = new ZoneIndex();
  readonly motions = new Motions();
  readonly alarms = new Alarms();
  readonly samples = new Samples();
  readonly queue: Queue = new Queue(this);
  readonly audit: Audit = new Audit(this);
  readonly mechanics: readonly Mechanic[];
  readonly vocabulary: Vocabulary;
  readonly meshes: Meshes;
  readonly roster: Roster;
  readonly publisher: Publisher;

  constructor(mechanics: readonly Mechanic[], adapter: Adapter, publisher: Publisher) {
    this.mechanics = mechanics;
    this.vocabulary = new Vocabulary(mechanics);
    this.meshes = new Meshes(adapter, (entity, isLost) => takeOutOfPlay(this, entity, isLost));
    this.roster = new Roster(this.meshes, this.motions);
    this.publisher = publisher;
    for (const { name } of mechanics) this.instances.set(name, new Set());
  }

  /** Whether a step, a delivery or a send is under way. */
  get isBusy(): boolean {
    return this.isStepping || this.queue.isDraining || this.queue.holds > 0;
  }

  announce(instance: Instance): void {
    for (const listener of this.onInstance) listener(instance);
  }

  /** Sends an event. What the machine emits waits in the queue. */
  send(instance: Instance, event: AnyEventObject): void {
    if (instance.retired) return;
    const actor = instance.actor ?? this.actorOf(instance);
    const { queue } = this;
    queue.seal();
    queue.holds++;
    outbox.isOpen = instance.isBuiltIn && !this.isObserved;
    try {
      // Its own `send` is this one, bound: one more object to wait for in a large scene.
      Actor.prototype.send.call(actor, event);
    } catch (error) {
      // Only an `inspect` callback can throw out of a send.
      this.publisher.fail(error);
    }
    const { emitted } = outbox;
    outbox.isOpen = false;
    outbox.emitted = undefined;
    if (emitted) for (const each of emitted) queue.accept(instance, each as BusEvent);
    queue.holds--;
    queue.seal();
  }

  /** The instance's actor, which is made now if need be: from `snapshot`, or at its start. */
  actorOf(instance: Instance, snapshot?: AnyMachineSnapshot): AnyActor {
    if (instance.actor) return instance.actor;
    const { entity, mechanic, props } = instance;
    const actor = createActor(hostedLogic(mechanic.machine), {
      id: `${entity.id} ${mechanic.name}`,
      input: { id: entity.id, props },
      snapshot,
      parent: this.root,
    });
    actor.on("*", (emitted: AnyEventObject) => {
      const event = emitted as BusEvent;
      if (event.type === FAULT) this.publisher.fail((event.payload as { error: unknown }).error);
      else if (instance.isBuiltIn) this.queue.accept(instance, event);
      else this.#acceptChecked(instance, event);
    });
    instance.actor = actor;
    return actor.start();
  }

  /** Stops the instance's actor, if it has one. */
  release(instance: Instance): void {
    const { actor } = instance;
    instance.actor = undefined;
    if (actor) this.root.send({ type: "release", actor });
  }

  #acceptChecked(instance: Instance, { type, payload }: BusEvent): void {
    const event = this.vocabulary.read(type, payload, effectFields.get(type));
    if (typeof event !== "string") return this.queue.accept(instance, event);
    const source = `${instance.mechanic.name} on ${show(instance.entity.id)}`;
    this.publisher.fail(
      new PlayfieldError(`${source} emitted an event that was ignored. ${event}`),
    );
  }
}
