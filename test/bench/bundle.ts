import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";

/** What a game bundles to run a playfield, and what it could bundle at most, in gzipped bytes. */
export const budgets = [
  { name: "`createPlayfield`", input: "test/bench/create-playfield.ts", limit: 45_000 },
  { name: "Every export", input: "src/index.ts", limit: 52_000 },
];

const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * The chunks of a production build of all that a module exports, dependencies included. It is
 * built as an app is, since Vite leaves the whitespace in an ES library.
 */
export async function bundle(input, output = {}) {
  const result = await build({
    root,
    configFile: false,
    logLevel: "warn",
    // Vite takes this from the environment, where a test runner sets it.
    define: { "process.env.NODE_ENV": '"production"' },
    resolve: { conditions: ["module", "browser", "production"] },
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: "allow-extension",
        output,
      },
    },
  });
  return result.output.filter(({ type }) => type === "chunk");
}

export const gzippedSize = (chunks) =>
  chunks.reduce((sum, { code }) => sum + gzipSync(code, { level: 9 }).length, 0);

export const packageOf = (moduleId) =>
  /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(moduleId)?.[1] ?? "playfield";
