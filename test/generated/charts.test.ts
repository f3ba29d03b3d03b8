import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { builtInMechanics } from "playfield";
import { toMermaid } from "playfield/inspect";
import { expect, test } from "vitest";

const FILE = fileURLToPath(new URL("../../docs/charts.md", import.meta.url));

const INTRODUCTION = `# Statecharts

\`npm run generate\` writes this page from the machines themselves, with [\`toMermaid\`](inspector.md#mermaid-diagrams).

| Notation | Meaning |
| --- | --- |
| **event** [guard] / actions | A transition. Written inside a state, it does not leave that state. |
| (1), (2), else | The order in which one event's transitions are tried. The first whose guard holds is taken. |
| or | The line has the same actions as the next. |
| **always** | The transition needs no event. |
| (ignored) | The state takes the event and does nothing, so its parents never see it. |
| A dashed box | What the chart, or the frame around the box, does when the active state takes no transition for the event. |
`;

test("docs/charts.md shows the machines as they are", async () => {
  const sections = builtInMechanics.map(
    ({ name, machine }) => `## ${name}\n\n\`\`\`mermaid\n${toMermaid(machine)}\n\`\`\`\n`,
  );
  // Outside CI, Vitest would write a missing file and pass.
  const isUpdating = expect.getState().snapshotState.snapshotUpdateState === "all";
  expect(isUpdating || existsSync(FILE), "Run `npm run generate`.").toBe(true);
  await expect([INTRODUCTION, ...sections].join("\n")).toMatchFileSnapshot(FILE);
});
