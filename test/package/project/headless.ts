import { createPlayfield, goalMachine } from "playfield";
import { toMermaid } from "playfield/inspect";
import starter from "playfield/scenes/goal.json" with { type: "json" };
import { modelPaths } from "playfield/testing";

const field = createPlayfield({
  Net: { components: { Goal: { ballEntity: "Ball", ownerEntity: "Red" } } },
});
field.bus.on("goal.scored", ({ ownerEntity, points }) => console.log(ownerEntity, `${points}`));
field.move("Ball", { x: 0, y: 1, z: 0 });
field.step(1 / 60);

for (const path of modelPaths(starter)) path.run(createPlayfield(starter));
toMermaid(goalMachine, { active: field.actor("Net", "Goal").getSnapshot().value });

export function mustNotCompile(): void {
  // @ts-expect-error There is no such event.
  field.bus.on("goal.missed", () => {});
  // @ts-expect-error A goal has no bumper.
  field.bus.on("goal.scored", ({ bumperId }) => bumperId);
  // @ts-expect-error Points need an owner.
  field.bus.emit("score.add", { points: 1 });
  // @ts-expect-error And so a payload.
  field.bus.emit("score.add");
  // @ts-expect-error That prop is a Bumper's.
  field.tune("Net", "Goal", { hitRadius: 1 });
  // @ts-expect-error There is no such face.
  field.tune("Net", "Goal", { entry: "up" });
  // @ts-expect-error A Goal has no such state.
  field.actor("Net", "Goal").getSnapshot().matches("contact");
  // @ts-expect-error A cooldown is a number.
  createPlayfield({ Net: { components: { Goal: { cooldown: "2" } } } });
}
