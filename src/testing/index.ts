export { advance, collect, shoot, type Shot } from "./helpers.ts";
export { modelPaths, type ModelOptions, type ModelPath, type ModelPaths } from "./model-paths.ts";
