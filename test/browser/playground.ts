import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { openPage } from "../support/chromium.ts";

export const root = fileURLToPath(new URL("../../examples/playground", import.meta.url));

/** Polls for long enough that a slow machine, drawing in software, gets there. */
export const eventually = (read) => expect.poll(() => read(), { timeout: 100_000, interval: 200 });

/**
 * Opens the playground, and fails the test if the page has any problem. Once `play` has paused the
 * game, time passes only by the Step button, so the frame rate changes nothing.
 */
export async function visit(browser, url, options = {}) {
  // Few pixels, since each is drawn in software.
  const screen = { viewport: { width: 900, height: 620 }, deviceScaleFactor: 0.5 };
  const { page, problems } = await openPage(browser, { ...screen, ...options });
  onTestFinished(async () => {
    await page.context().close();
    expect(problems).toEqual([]);
  });
  page.setDefaultTimeout(100_000);
  await page.goto(url);
  await page.locator("#loading").waitFor({ state: "detached" });

  const button = (name) => page.getByRole("button", { name, exact: true });
  const readout = (label) =>
    page.locator("#scores div", { has: page.getByText(label, { exact: true }) }).locator("dd");
  const play = (seconds) =>
    page.evaluate(async (steps) => {
      for (let step = 0; step < steps; step++) document.querySelector("#step").click();
      await new Promise(requestAnimationFrame);
    }, seconds * 60);

  return {
    page,
    button,
    readout,
    play,
    score: async (label = "Score") =>
      Number((await readout(label).textContent()).replaceAll(",", "")),
    log: () => page.locator("#log").innerText(),
    notices: () => page.locator("#notices").innerText(),
    async hold(key, seconds) {
      await page.keyboard.down(key);
      await play(seconds);
      await page.keyboard.up(key);
    },
    async open(name, contents) {
      const text = typeof contents === "string" ? contents : JSON.stringify(contents);
      const file = { name, mimeType: "application/json", buffer: Buffer.from(text) };
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        button("Open…").click(),
      ]);
      await chooser.setFiles(file);
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return {
        name: file.suggestedFilename(),
        json: JSON.parse(await readFile(await file.path(), "utf8")),
      };
    },
  };
}
