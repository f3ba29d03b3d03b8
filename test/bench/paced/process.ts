import { createStage } from "../../support/havok.ts";
import { playPaced } from "./play-paced.ts";

console.log(JSON.stringify(await playPaced(JSON.parse(process.argv[2]), createStage)));
