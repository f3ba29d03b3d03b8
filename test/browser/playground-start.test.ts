import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import { eventually, root, visit } from "./playground.ts";

test("`npm start` serves a table that scores by itself", { timeout: 300_000 }, async () => {
  // An empty cache, as on a new machine.
  const cache = await mkdtempDisposable(join(tmpdir(), "playground-"));
  const server = await createServer({
    root,
    cacheDir: cache.path,
    logLevel: "error",
    server: { port: 0, watch: null },
  });
  await server.listen();
  const browser = await launchChromium();
  onTestFinished(async () => {
    await browser.close();
    await server.close();
    await cache.remove();
  });
  expect(server.resolvedUrls.network).toEqual([]);

  const { page, score, log, notices } = await visit(browser, server.resolvedUrls.local[0]);
  await eventually(score).toBeGreaterThan(0);
  await eventually(score).toBeGreaterThan(await score());
  await eventually(log).toContain("bumper.hit");
  await page.locator("#chart svg").waitFor();
  expect(await notices()).toBe("");
});
