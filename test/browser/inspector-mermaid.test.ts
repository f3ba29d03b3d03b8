import { fileURLToPath } from "node:url";
import { builtInMechanics } from "playfield";
import { toMermaid } from "playfield/inspect";
import { afterAll, expect, test } from "vitest";
import { createMachine } from "xstate";
import { launchChromium, openPage } from "../support/chromium.ts";
import { everyFeature } from "../support/every-feature.ts";

const browser = await launchChromium();
afterAll(() => browser.close());
const { page, problems } = await openPage(browser);
await page.addScriptTag({
  path: fileURLToPath(import.meta.resolve("mermaid/dist/mermaid.min.js")),
});

const squeeze = (text) => text.replaceAll(/\s/g, "");

/** What Mermaid puts on the page. It wraps long lines, so white space is left out. */
async function render(machine, options = {}) {
  const { text, lit, tags } = await page.evaluate(
    async (source) => {
      document.body.replaceChildren();
      document.body.innerHTML = (await window.mermaid.render("chart", source)).svg;
      const all = (selector) => [...document.querySelectorAll(selector)];
      all("style").forEach((style) => style.remove());
      return {
        text: document.body.textContent,
        lit: all(".node.active").map((node) => node.textContent),
        tags: all("body *").map((element) => element.localName),
      };
    },
    toMermaid(machine, options),
  );
  expect(problems).toEqual([]);
  return { text: squeeze(text), lit: lit.map(squeeze), tags: new Set(tags) };
}

test.for(builtInMechanics)("$name shows every event, guard and action", async ({ machine }) => {
  const { text } = await render(machine);
  const { guards, actions } = machine.implementations;
  for (const name of machine.events) expect(text).toContain(name);
  for (const name of Object.keys(guards)) expect(text).toContain(`[${name}]`);
  for (const name of Object.keys(actions)) expect(text).toContain(name);
});

test("the active state of each region is lit", async () => {
  const { lit } = await render(everyFeature, { active: { on: { lamp: "dark", door: "shut" } } });
  expect(lit).toEqual([expect.stringMatching(/^dark/), expect.stringMatching(/^shut/)]);
});

const named = (name) =>
  createMachine({
    initial: name,
    states: {
      [name]: {
        initial: name,
        states: { [name]: { entry: name, on: { [name]: { guard: name, target: "#end" } } } },
      },
      other: { id: "end" },
    },
  });

test.for([
  '<img src="x" onerror="alert(1)"><script>alert(1)</script>',
  'a" as b\nstate "c',
  "a --> b: c; d {e} [*] :::f",
  "%%{init: {'theme': 'dark'}}%%",
  "turn direction LR",
  "**bold** _slant_ `code` [link](x) ~~gone~~",
  "$$x^2$$ fa:fa-car",
  "#35; &amp; &lt; \\n",
  "style classDef a:#b;",
  "1) note end note",
  "www.example.com a@example.com",
  "naïve 得点 🎱",
])("the name %j stays text", async (name) => {
  const plain = await render(named("plain"));
  const { text, tags } = await render(named(name));
  expect(text).toBe(plain.text.replaceAll("plain", () => squeeze(name)));
  expect(tags).toEqual(plain.tags);
});
