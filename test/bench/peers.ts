import { createStage } from "../support/havok.ts";
import { actionManagerRig } from "./contenders/action-manager.ts";
import { allPairsRig } from "./contenders/all-pairs.ts";
import { asCompound, havokTriggers } from "./contenders/havok.ts";
import { rapierSensors } from "./contenders/rapier.ts";
import { netOfMoving } from "./race.ts";

/** Above `slowAbove` pairs a peer runs a short heat with us, and above `skipAbove` not at all. */
export const PEERS = [
  { name: "Havok", open: (course) => havokTriggers(course, createStage) },
  // Shown but not raced against: a game cannot score with it, as it names no bumper.
  {
    name: "Havok, one shape",
    open: (course) => havokTriggers(course, createStage, asCompound),
    isGuest: true,
  },
  { name: "Rapier", open: rapierSensors },
  {
    name: "ActionManager",
    open: (course) => netOfMoving(actionManagerRig(course, createStage)),
    slowAbove: 1e4,
    skipAbove: 1e6,
  },
  {
    name: "All pairs",
    open: (course) => netOfMoving(allPairsRig(course, createStage)),
    slowAbove: 1e6,
  },
];
