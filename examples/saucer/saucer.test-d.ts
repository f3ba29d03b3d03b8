// Checked by the compiler and never run: a mechanic of one's own is as well typed as a built-in one.
import { createPlayfield, replay, type Recording } from "playfield";
import { collect, modelPaths } from "playfield/testing";
import { saucer } from "./saucer.ts";

declare const recording: Recording;
const field = createPlayfield({}, { mechanics: [saucer] });

field.bus.on("saucer.caught", ({ ballId, catches }) => [
  ballId satisfies string,
  catches satisfies number,
]);
field.bus.on("goal.scored", ({ points }) => points satisfies number);
field.bus.emit("saucer.release");
field.bus.emit("saucer.release", { saucerId: "Cup" });
field.tune("Cup", "Saucer", { holdTime: 2, kick: { x: 0, y: 0, z: 5 } });
field.props("Cup", "Saucer").kick satisfies [number, number, number];
field.actor("Cup", "Saucer").getSnapshot().value satisfies "empty" | "holding";
collect(field, "saucer.caught")[0].payload.catches satisfies number;
modelPaths({}, { mechanics: [saucer] })[0].run(field);
replay(recording, { mechanics: [saucer] }).filter(({ type }) => type === "saucer.kicked");

// @ts-expect-error There is no such event.
field.bus.on("saucer.catched", () => {});
// @ts-expect-error A kick has no count.
field.bus.on("saucer.kicked", ({ catches }) => catches);
// @ts-expect-error An id is a string.
field.bus.emit("saucer.release", { saucerId: 1 });
// @ts-expect-error The payload is needed.
field.bus.emit("saucer.caught");
// @ts-expect-error There is no such prop.
field.tune("Cup", "Saucer", { holdFor: 2 });
// @ts-expect-error Seconds are a number.
field.tune("Cup", "Saucer", { holdTime: "2" });
// @ts-expect-error There is no such state.
field.actor("Cup", "Saucer").getSnapshot().matches("full");
// @ts-expect-error Only kicks were collected.
collect(field, "saucer.kicked")[0].payload.catches satisfies number;
// @ts-expect-error A playfield that was not given the mechanic does not know its events.
createPlayfield({}).bus.on("saucer.caught", () => {});
