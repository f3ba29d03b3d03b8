export { attachPlayfield, type AttachOptions } from "./scene/babylon/attach.ts";
export { showOverlay } from "./scene/babylon/overlay/show-overlay.ts";
