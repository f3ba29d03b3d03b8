import { defineConfig } from "vite";
import { entryPoints } from "../../scripts/entry-points.ts";

export default defineConfig({
  base: "./",
  resolve: { alias: entryPoints },
  server: { host: "localhost" },
  // Babylon is one large chunk, which loads behind the page's loading screen.
  build: { chunkSizeWarningLimit: 1600 },
  preview: { host: "localhost" },
});
