export { attachPlayfield, type AttachOptions } from "./scene/babylon/attach.ts";
