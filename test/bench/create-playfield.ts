export { createPlayfield } from "../../src/index.ts";
