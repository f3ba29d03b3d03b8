import { and, createMachine, not, stateIn } from "xstate";

/** A chart with each thing that xstate can put in one. */
export const everyFeature = createMachine({
  id: "cabinet",
  initial: "off",
  entry: "boot",
  on: { unplug: ".broken", "*": { actions: "log" } },
  states: {
    off: {
      invoke: { src: "selfTest", id: "test", onError: "broken" },
      on: {
        coin: { guard: and(["isReal", not({ type: "isFull" })]), target: "on" },
        resume: "on.lamp.last",
        cheat: { target: ["on.lamp.bright", "on.door.open"] },
      },
    },
    on: {
      type: "parallel",
      on: { tilt: "off" },
      states: {
        lamp: {
          initial: "dark",
          on: { dim: ".dark" },
          states: {
            dark: { on: { hit: { guard: stateIn({ on: { door: "shut" } }), target: "bright" } } },
            bright: { after: { 500: "dark" }, exit: function fade() {} },
            last: { type: "history" },
          },
        },
        door: {
          initial: "shut",
          onDone: { actions: "ring" },
          states: {
            shut: { always: { guard: "isForced", target: "open" } },
            open: { type: "final" },
          },
        },
      },
    },
    broken: { type: "final" },
  },
});
