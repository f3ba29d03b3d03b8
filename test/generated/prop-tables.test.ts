import { readFileSync } from "node:fs";
import { builtInMechanics } from "playfield";
import { expect, test } from "vitest";

function tableOf({ props }) {
  const rows = Object.entries(props).map(([name, { wrapped, default: fallback, description }]) => {
    const choices = wrapped.json?.enum?.map((choice) => `\`${choice}\``).join(", ");
    const written = JSON.stringify(fallback).replaceAll(",", ", ");
    return `| \`${name}\` | \`${written}\` | ${description.replaceAll("|", "\\|")}${choices ? ` One of ${choices}.` : ""} |`;
  });
  return ["| Prop | Default | Meaning |", "| --- | --- | --- |", ...rows].join("\n");
}

test.each(builtInMechanics)(
  "the props of $name are current in its page (npm run generate)",
  async (mechanic) => {
    const page = `../../docs/${mechanic.name.replaceAll(/\B[A-Z]/g, "-$&").toLowerCase()}.md`;
    const text = readFileSync(new URL(page, import.meta.url), "utf8");
    const [before, , after] = text.split(/<!-- prettier-ignore-(?:start|end) -->/);
    const table = `<!-- prettier-ignore-start -->\n${tableOf(mechanic)}\n<!-- prettier-ignore-end -->`;
    await expect(before + table + after).toMatchFileSnapshot(page);
  },
);
