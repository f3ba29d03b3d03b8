import { Observable } from "rxjs";
import type { BusEvent } from "../actors/ports.ts";
import { copyJson } from "../machines/json.ts";
import type { Checked, Written } from "../machines/props.ts";
import type { Declarations, EventOf } from "../machines/protocol.ts";

/**
 * A playfield's events. They are delivered in order, each to completion, and every listener gets
 * a payload of its own.
 */
export interface Bus<D extends Declarations> {
  /**
   * Listens for an event, until the returned function is called.
   *
   * @example
   * const stop = field.bus.on("goal.scored", ({ ownerEntity }) => cheer(ownerEntity));
   */
  on<Type extends keyof D & string>(
    type: Type,
    listener: (payload: Checked<D[Type]>) => unknown,
  ): () => void;
  /** Listens for the next such event only. */
  once<Type extends keyof D & string>(
    type: Type,
    listener: (payload: Checked<D[Type]>) => unknown,
  ): () => void;
  /**
   * Publishes an event. From a listener, it waits its turn. A malformed one is ignored, with a warning.
   *
   * @example
   * field.bus.emit("ballReset.request", { entityId: "Ball" });
   */
  emit<Type extends keyof D & string>(
    type: Type,
    ...payload: Record<string, never> extends Written<D[Type]>
      ? [payload?: Written<D[Type]>]
      : [payload: Written<D[Type]>]
  ): void;
  /** Every event. It completes when the playfield is disposed. */
  readonly events$: Observable<EventOf<D>>;
}

interface Listener {
  hear(payload: object, type: string): unknown;
  end?(): void;
  isActive: boolean;
}

/** Who listens to what. Lists are replaced, never changed, so a delivery can keep the one it has. */
export class Listeners {
  /** How many events have been published. */
  count = 0;
  isDelivering = false;
  readonly events$ = new Observable<BusEvent>((subscriber) => {
    if (this.#isClosed) return subscriber.complete();
    return this.#add(undefined, {
      hear: (payload, type) => subscriber.next({ type, payload }),
      end: () => subscriber.complete(),
      isActive: true,
    });
  });
  readonly #byType = new Map<string, readonly Listener[]>();
  #toAll: readonly Listener[] = [];
  #isClosed = false;
  readonly #fail: (error: unknown) => void;

  constructor(fail: (error: unknown) => void) {
    this.#fail = fail;
  }

  on(type: string, hear: (payload: object) => unknown): () => void {
    return this.#add(type, { hear, isActive: true });
  }

  publish(event: BusEvent): void {
    this.count++;
    this.isDelivering = true;
    const listeners = this.#byType.get(event.type);
    if (listeners) this.#tell(listeners, event);
    if (this.#toAll.length > 0) this.#tell(this.#toAll, event);
    this.isDelivering = false;
  }

  close(): void {
    this.#isClosed = true;
    for (const listener of [...this.#byType.values(), this.#toAll].flat()) {
      listener.isActive = false;
      listener.end?.();
    }
    this.#byType.clear();
  }

  #tell(listeners: readonly Listener[], { type, payload }: BusEvent): void {
    for (let index = 0; index < listeners.length; index++) {
      const listener = listeners[index];
      if (!listener.isActive) continue;
      try {
        // A handle is the game's own object, and no JSON.
        const own = type === "meshprimitive.created" ? { ...payload } : copyJson(payload);
        const result = listener.hear(own, type);
        if (result instanceof Promise) result.catch(this.#fail);
      } catch (error) {
        this.#fail(error);
      }
    }
  }

  #add(type: string | undefined, listener: Listener): () => void {
    const change = (edit: (listeners: readonly Listener[]) => Listener[]): void => {
      if (type === undefined) this.#toAll = edit(this.#toAll);
      else this.#byType.set(type, edit(this.#byType.get(type) ?? []));
    };
    change((listeners) => [...listeners, listener]);
    return () => {
      listener.isActive = false;
      change((listeners) => listeners.filter((other) => other !== listener));
    };
  }
}
