import { defineConfig } from "vitest/config";
import { entryPoints } from "./scripts/entry-points.ts";

export default defineConfig({
  resolve: { alias: entryPoints },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser/**", "test/package/**"],
          // Loading Babylon takes longer than most test files run.
          isolate: false,
          execArgv: ["--expose-gc", "--no-experimental-webstorage"],
        },
      },
      {
        extends: true,
        test: { name: "browser", include: ["test/browser/**/*.test.ts"], fileParallelism: false },
      },
      { extends: true, test: { name: "package", include: ["test/package/*.test.ts"] } },
    ],
  },
});
