import type { Bus } from "../bridge/bus.ts";
import type { Engine } from "../bridge/engine.ts";
import { PlayfieldError } from "../machines/error.ts";
import { show } from "../machines/wording.ts";
import { checkAlive } from "./lookup.ts";
import type { Events } from "./types.ts";

export function createBus(engine: Engine): Bus<Events> {
  const { world, listeners } = engine;

  function listen(caller: string, type: string, listener: unknown, isOnce: boolean): () => void {
    checkAlive(world, caller);
    const unknown = world.vocabulary.unknown(type);
    if (unknown) throw new PlayfieldError(`${caller}(): ${unknown}`);
    if (typeof listener !== "function") {
      throw new PlayfieldError(`${caller}(): the listener is ${show(listener)}, not a function.`);
    }
    const hear = listener as (payload: object) => unknown;
    const stop = listeners.on(type, (payload) => {
      if (isOnce) stop();
      return hear(payload);
    });
    return stop;
  }

  return {
    events$: listeners.events$ as Bus<Events>["events$"],
    on: (type, listener) => listen("on", type, listener, false),
    once: (type, listener) => listen("once", type, listener, true),
    emit(type, ...[payload]) {
      checkAlive(world, "emit");
      const event = world.vocabulary.read(type, payload);
      if (typeof event === "string") return world.publisher.warn(`An event was ignored. ${event}`);
      const { handle } = event.payload as { handle?: unknown };
      if (type === "meshprimitive.created" && world.meshes.adapter.accepts?.(handle) === false) {
        return world.publisher.warn(`An event was ignored. The handle ${show(handle)} is no mesh.`);
      }
      engine.note({ call: "emit", type, payload: event.payload as Record<string, unknown> });
      world.queue.push(event);
      world.queue.drain();
    },
  };
}
