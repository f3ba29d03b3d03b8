// An inspector's `inspect` observer waits for an idle moment, which a busy game may never have, and
// what it throws then cannot be caught. Its `actor`, `event` and `snapshot` methods send at once
// and apply the same filters, so those are used.
import type { createInspector } from "@statelyai/inspect";
import type { AnyEventObject } from "xstate";
import { copyJson } from "../../machines/json.ts";

export type AnyInspector = ReturnType<typeof createInspector>;

/** Something that the viewer lists. */
export interface Subject {
  sessionId: string;
  name: string;
  chart(): object;
  /** Its state now, as a copy that the inspector may keep or change. */
  state(): object;
}

/** The messages to one inspector. Nothing that the inspector throws gets out. */
export class Feed {
  /** Each subject, with the number of the message that last held its chart. Oldest first. */
  readonly #subjects = new Map<Subject, number>();
  #sent = 0;
  #hasFailed = false;
  readonly #inspector: AnyInspector;
  readonly #backlog: number;
  readonly #fail: (error: unknown) => void;

  /** Every run of `backlog` messages will hold every chart, unless they would fill half of it. */
  constructor(inspector: AnyInspector, backlog: number, fail: (error: unknown) => void) {
    this.#inspector = inspector;
    this.#backlog = backlog;
    this.#fail = fail;
  }

  add(subject: Subject): void {
    this.#keepChartsInBacklog();
    this.#introduce(subject);
  }

  remove(subject: Subject): void {
    this.#subjects.delete(subject);
  }

  clear(): void {
    this.#subjects.clear();
  }

  event({ sessionId }: Subject, event: AnyEventObject): void {
    this.#keepChartsInBacklog();
    this.#send(() => this.#inspector.event(sessionId, copyEvent(event)));
  }

  snapshot(subject: Subject, event: AnyEventObject): void {
    this.#keepChartsInBacklog();
    this.#send(() =>
      this.#inspector.snapshot(subject.sessionId, subject.state(), { event: copyEvent(event) }),
    );
  }

  introduceAll(): void {
    for (const subject of Array.from(this.#subjects.keys())) this.#introduce(subject);
  }

  #introduce(subject: Subject): void {
    this.#subjects.delete(subject);
    this.#subjects.set(subject, this.#sent);
    // The inspector names an actor by its chart's id, which the chart's own targets refer to.
    const config = { id: subject.name, toJSON: () => subject.chart() };
    const actor = { sessionId: subject.sessionId, logic: { config } };
    this.#send(() => this.#inspector.actor(actor as never, subject.state()));
  }

  #keepChartsInBacklog(): void {
    if (this.#subjects.size > this.#backlog / 2) return;
    for (const [subject, sentAt] of this.#subjects) {
      if (this.#sent - sentAt < this.#backlog) return;
      this.#introduce(subject);
    }
  }

  #send(call: () => void): void {
    this.#sent++;
    try {
      call();
      this.#hasFailed = false;
    } catch (error) {
      // A broken connection throws for every message, and once is enough to hear of it.
      if (!this.#hasFailed) this.#fail(error);
      this.#hasFailed = true;
    }
  }
}

/** A handle is left out: it is the game's own object, through which all its scene can be reached. */
function copyEvent(event: AnyEventObject): AnyEventObject {
  if (event.type !== "meshprimitive.created") return copyJson(event);
  return { ...event, payload: { entityId: (event.payload as { entityId: string }).entityId } };
}
