import { builtInMechanics } from "playfield";
import { followChart } from "./chart.ts";
import { byId, element } from "./dom.ts";
import type { Panel } from "./session.ts";
import { buildTuning } from "./tuning.ts";

/** One mechanic of one entity. */
export interface Rule {
  id: string;
  mechanic: (typeof builtInMechanics)[number];
}

/** The list of the scene's rules, and the chart and props of the one that is chosen. */
export const selection: Panel = (session) => {
  const { field, title } = session;
  const list = byId<HTMLSelectElement>("entity");
  const entities = Object.entries(field.scene().entities);
  const rules = builtInMechanics.flatMap((mechanic) =>
    entities
      .filter(([, each]) => each.components?.[mechanic.name])
      .map(([id]) => ({ id, mechanic })),
  );
  list.replaceChildren(
    ...rules.map(({ id, mechanic }) => element("option", {}, `${id} · ${mechanic.name}`)),
  );
  list.selectedIndex = Math.max(
    0,
    rules.findIndex(({ id }) => id === title.featured),
  );

  for (const id of ["chart", "state"]) byId(id).replaceChildren();

  let shown: { actor: unknown; stops: (() => void)[] } | undefined;
  const clear = () => shown?.stops.forEach((stop) => stop());
  session.signal.addEventListener("abort", clear);
  return () => {
    const rule = rules.at(list.selectedIndex);
    if (!rule) return;
    // Another actor means another choice, or a restore, which may have changed the props too.
    const actor = field.actor(rule.id, rule.mechanic.name);
    if (actor === shown?.actor) return;
    clear();
    shown = { actor, stops: [followChart(actor, rule.mechanic.machine), buildTuning(field, rule)] };
  };
};
