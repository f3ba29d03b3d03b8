export { inspectPlayfield, type InspectOptions } from "./bridge/inspector/inspect-playfield.ts";
export { toMermaid, type MermaidOptions } from "./bridge/inspector/mermaid.ts";
