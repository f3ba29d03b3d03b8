// Each runtime has a `name`, and `run(job)`, which calls `playPaced` in a process of its own.
import { execFile } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { build, preview } from "vite";
import { launchChromium, openPage } from "../../support/chromium.ts";

export const node = {
  name: `Node ${process.versions.node}`,
  async run(job) {
    const command = [join(import.meta.dirname, "process.ts"), JSON.stringify(job)];
    const { stdout } = await promisify(execFile)(process.execPath, command);
    return JSON.parse(stdout);
  },
};

/** These refine `performance.now()` from 100 µs to 5. */
const ISOLATED = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Serves a production build of the page, until `stack` ends. */
export async function openChromium(stack) {
  const outDir = stack.use(mkdtempDisposableSync(join(tmpdir(), "playfield-bench-"))).path;
  const config = {
    root: import.meta.dirname,
    configFile: false,
    logLevel: "error",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0, headers: ISOLATED },
  };
  await build(config);
  const server = stack.adopt(await preview(config), (each) => each.close());
  const browser = stack.use(await launchChromium());
  return {
    name: `Chromium ${browser.version()}`,
    async run(job) {
      const { page, problems } = await openPage(browser);
      await page.goto(server.resolvedUrls.local[0]);
      if (problems.length > 0) throw new Error(problems.join("\n"));
      const result = await page.evaluate((each) => globalThis.playPaced(each), job);
      await page.close();
      return result;
    },
  };
}
