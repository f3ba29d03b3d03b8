import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";

export const BUNDLE_LIMIT = 45_000;

const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * The chunks of a production build of all that `playfield` exports, dependencies included. It is
 * built as an app is, since Vite leaves the whitespace in an ES library.
 */
export async function bundle(output = {}) {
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
        input: "src/index.ts",
        preserveEntrySignatures: "allow-extension",
        output,
      },
    },
  });
  return result.output.filter(({ type }) => type === "chunk");
}

export const gzippedSize = (chunks) =>
  chunks.reduce((sum, { code }) => sum + gzipSync(code).length, 0);

export const packageOf = (moduleId) =>
  /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(moduleId)?.[1] ?? "playfield";
