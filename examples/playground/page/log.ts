import type { PlayfieldEvent } from "playfield";
import { byId, element, isPressed } from "./dom.ts";
import type { Panel } from "./session.ts";

const ROWS = 60;
/** Milliseconds between redraws. Pachinko publishes faster than anyone reads. */
const PACE = 150;

const round = (_: string, value: unknown) =>
  typeof value === "number" ? +value.toFixed(2) : value;

function rowFor({ type, payload }: PlayfieldEvent, time: number): HTMLElement {
  const fields = Object.entries(payload).filter(([key]) => key !== "handle");
  const texts = fields.map(([, value]) =>
    typeof value === "string" ? value : JSON.stringify(value, round),
  );
  const title = fields.map(([key], index) => `${key}: ${texts[index]}`).join("\n");
  return element(
    "li",
    { className: type.split(".")[0], title },
    element("time", {}, time.toFixed(2)),
    element("b", {}, type),
    element("span", {}, texts.join(" · ")),
  );
}

/** The latest events on the bus, newest first. */
export const log: Panel = ({ field }) => {
  const list = byId("log");
  const waiting: [PlayfieldEvent, number][] = [];
  let drawnAt = 0;
  list.replaceChildren();
  field.bus.events$.subscribe((event) => waiting.push([event, field.time]));
  return () => {
    const isDue = isPressed("pause") || performance.now() >= drawnAt + PACE;
    if (waiting.length === 0 || !isDue) return;
    drawnAt = performance.now();
    const latest = waiting.splice(0).slice(-ROWS).toReversed();
    list.prepend(...latest.map(([event, time]) => rowFor(event, time)));
    while (list.childElementCount > ROWS) list.lastElementChild!.remove();
  };
};
