import { Subscription, type Observable } from "rxjs";
import type { AnyActor, AnyMachineSnapshot, InspectionEvent } from "xstate";
import type { Instance } from "../../actors/instance.ts";
import type { BusEvent } from "../../actors/ports.ts";
import { PlayfieldError } from "../../machines/error.ts";
import { copyJson, isRecord } from "../../machines/json.ts";
import type { Mechanic } from "../../machines/mechanic.ts";
import { anyFunction, hasMethods, is, ruled } from "../../machines/props.ts";
import { checkOptions } from "../../machines/validation.ts";
import { show } from "../../machines/wording.ts";
import { engineOf, type AnyPlayfield } from "../engine.ts";
import { Chart } from "./chart.ts";
import { connectionsOf } from "./connections.ts";
import { Feed, type AnyInspector, type Subject } from "./feed.ts";

export interface InspectOptions {
  /** Which actors to show. It is asked once for each, and no actor is made for those it refuses. */
  filter?: (entityId: string, mechanic: string) => boolean;
  /** Whether to show bus events. By default all are, or with a `filter`, those that name a shown entity. */
  bus?: boolean;
  /** For a transport of your own: emit when a viewer connects, and every chart is sent again. */
  connections?: Observable<unknown>;
}

/** How many messages @statelyai/inspect keeps, in a client or its server, for a viewer yet to come. */
const BACKLOG = 200;

let buses = 0;

/**
 * Shows a playfield's actors and bus in the Stately inspector, until the returned function is
 * called or the playfield is disposed.
 *
 * @example
 * const stop = inspectPlayfield(field, createBrowserInspector(), {
 *   filter: (id) => id === "Ball" || id === "Net",
 * });
 */
export function inspectPlayfield(
  field: AnyPlayfield,
  inspector: AnyInspector,
  options: InspectOptions = {},
): () => void {
  const { world, listeners, teardown } = engineOf(field, "inspectPlayfield");
  checkArguments(inspector, options);
  const { filter, bus, connections = connectionsOf(inspector.adapter) } = options;
  const fail = (error: unknown): void => world.publisher.fail(error);
  const feed = new Feed(inspector, connections ? 0 : BACKLOG, fail);
  const charts = new Map<Mechanic, Chart>();
  const watched = new Map<unknown, Subject>();

  function watch(instance: Instance): void {
    const { entity, mechanic } = instance;
    try {
      if (filter && !filter(entity.id, mechanic.name)) return;
    } catch (error) {
      return fail(error);
    }
    const known = charts.get(mechanic);
    const chart = known ?? new Chart(mechanic.machine);
    charts.set(mechanic, chart);
    const actor = world.actorOf(instance);
    const subject = subjectOf(actor, chart);
    watched.set(actor, subject);
    feed.add(subject);
    if (!known && chart.isCut) {
      world.publisher.warn(
        `The inspector has cut ${mechanic.name}'s chart short. Create it with a serializationDepthLimit of ${chart.depth} or more.`,
      );
    }
  }

  const isShown = (id: unknown): boolean =>
    world.entities.get(id as string)?.instances.some(({ actor }) => watched.has(actor)) ?? false;
  const showsEvent = ({ payload }: BusEvent): boolean =>
    bus ?? (!filter || Object.values(payload).some(isShown));

  const subscription = new Subscription(() => {
    world.onInstance.delete(watch);
    watched.clear();
    feed.clear();
  });
  teardown.add(subscription);
  subscription.add(world.root.system.inspect((inspected) => relay(inspected, watched, feed)));
  if (bus !== false) {
    const subject = busSubject();
    feed.add(subject);
    subscription.add(
      listeners.events$.subscribe((event) => {
        if (showsEvent(event)) feed.event(subject, event);
      }),
    );
  }
  for (const instances of world.instances.values()) instances.forEach(watch);
  world.onInstance.add(watch);
  subscription.add(connections?.subscribe({ next: () => feed.introduceAll(), error: fail }));
  return () => subscription.unsubscribe();
}

function subjectOf(actor: AnyActor, chart: Chart): Subject {
  return {
    sessionId: actor.sessionId,
    name: actor.id,
    chart: () => chart.read(),
    state() {
      const { status, value, context, tags } = actor.getSnapshot() as AnyMachineSnapshot;
      return copyJson({ status, value, context, tags: [...tags] });
    },
  };
}

/** Feeds each event and state of a watched actor, until it stops. */
function relay(inspected: InspectionEvent, watched: Map<unknown, Subject>, feed: Feed): void {
  const subject = watched.get(inspected.actorRef);
  if (!subject) return;
  if (inspected.type === "@xstate.event") feed.event(subject, inspected.event);
  if (inspected.type !== "@xstate.snapshot") return;
  feed.snapshot(subject, inspected.event);
  if (inspected.snapshot.status !== "stopped") return;
  feed.remove(subject);
  watched.delete(inspected.actorRef);
}

function busSubject(): Subject {
  return {
    sessionId: `bus:${buses++}`,
    name: "bus",
    chart: () => ({ id: "bus" }),
    state: () => ({ status: "active" }),
  };
}

const optionFields = {
  filter: is.optional(anyFunction),
  bus: is.optional(is.flag),
  connections: is.optional(
    ruled("must be an Observable", (value) => hasMethods(value, "subscribe")),
  ),
};

function checkArguments(inspector: AnyInspector, options: unknown): void {
  if (!hasMethods(inspector, "actor", "event", "snapshot") || !isRecord(inspector.adapter)) {
    throw new PlayfieldError(
      `inspectPlayfield() needs an inspector from @statelyai/inspect, but got ${show(inspector)}. Outside a browser, use createWebSocketInspector.`,
    );
  }
  checkOptions(optionFields, options, "inspectPlayfield(): the options are not valid.");
}
