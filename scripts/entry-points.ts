import { fileURLToPath } from "node:url";

const source = (file: string): string => fileURLToPath(new URL(`../src/${file}`, import.meta.url));

/** Vite aliases that give the examples and tests the package's source under its public names. */
export const entryPoints = [
  { find: /^playfield$/, replacement: source("index.ts") },
  { find: /^playfield\/testing$/, replacement: source("testing/index.ts") },
  { find: /^playfield\/(babylon|inspect)$/, replacement: source("$1.ts") },
  { find: "playfield/scene.schema.json", replacement: source("../scene.schema.json") },
];
