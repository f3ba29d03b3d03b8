import { defineConfig } from "vite";
import { entryPoints } from "../../scripts/entry-points.ts";

export default defineConfig({
  base: "./",
  resolve: { alias: entryPoints },
  server: { host: "localhost" },
  preview: { host: "localhost" },
});
