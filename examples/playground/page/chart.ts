import { toMermaid } from "playfield/inspect";
import type { AnyActor, AnyStateMachine, StateValue } from "xstate";
import { byId } from "./dom.ts";
import { showError } from "./notices.ts";

/** Milliseconds that a state stays lit at least. A bumper's `contact` may last a single step. */
const HOLD = 220;

const drawings = new Map<string, Promise<string>>();

async function draw(text: string): Promise<string> {
  const id = `chart-${drawings.size}`;
  const { default: mermaid } = await import("mermaid");
  mermaid.initialize({ theme: "dark" });
  return (await mermaid.render(id, text)).svg;
}

/** Draws an actor's chart with its state lit, until the returned function is called. */
export function followChart(actor: AnyActor, machine: AnyStateMachine): () => void {
  let lit = "";
  let isStopped = false;
  let isBusy = false;
  /** The first state that has come and perhaps gone while another was being held. */
  let missed: StateValue | undefined;

  async function show(): Promise<void> {
    const active = missed ?? actor.getSnapshot().value;
    if (isBusy || isStopped || JSON.stringify(active) === lit) return;
    [lit, missed, isBusy] = [JSON.stringify(active), undefined, true];
    const text = toMermaid(machine, { active });
    if (!drawings.has(text)) drawings.set(text, draw(text));
    const svg = await drawings.get(text)!;
    if (isStopped) return;
    // Only the library's own machines are drawn: nothing from a scene file is in this markup.
    byId("chart").innerHTML = svg;
    byId("state").textContent = nameOf(active);
    await new Promise((resolve) => setTimeout(resolve, HOLD));
    isBusy = false;
    return show();
  }

  const subscription = actor.subscribe(({ value }) => {
    if (JSON.stringify(value) !== lit) missed ??= value;
    show().catch(showError);
  });
  show().catch(showError);
  return () => {
    isStopped = true;
    subscription.unsubscribe();
  };
}

const nameOf = (value: StateValue): string =>
  typeof value === "string"
    ? value
    : Object.entries(value)
        .map(([key, inner]) => `${key}.${nameOf(inner!)}`)
        .join(", ");
