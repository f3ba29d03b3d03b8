// The model is a second, plain account of a playfield. Random walks hold the two against each other.
import * as fc from "fast-check";
import { builtInMechanics, createPlayfield } from "playfield";
import { expect, test } from "vitest";
import { readScene } from "../../src/scene/read-scene.ts";
import { runPath } from "../../src/testing/run.ts";
import { stepsOf } from "../../src/testing/steps.ts";
import { subjectsOf } from "../../src/testing/subject.ts";
import { games, runs } from "./games.ts";

const picks = fc.array(fc.nat(1000), { maxLength: 30, size: "max" });

test("on random scenes, random steps go as the model says", async () => {
  let walks = 0;
  const property = fc.property(games, picks, ({ scene }, rolls) => {
    const errors = [];
    const field = createPlayfield(scene, {
      onWarning() {},
      onError: (error) => errors.push(error),
    });
    const { definitions } = readScene(scene, builtInMechanics);
    for (const subject of subjectsOf(definitions, builtInMechanics, true)) {
      const steps = stepsOf(subject, subject.props);
      try {
        runPath(
          field,
          subject,
          rolls.map((roll) => steps[roll % steps.length]),
        );
        walks++;
      } catch (error) {
        // Some random zones really are out of bounds.
        if (!/step\(0\.002\)\. Then:.*Expected no event, but heard ballReset/s.test(error.message))
          throw error;
        expect(subject.mechanic.phase).not.toBe("sample");
      }
    }
    expect(errors).toEqual([]);
  });
  await fc.assert(property, runs(40));
  expect(walks).toBeGreaterThan(250);
});
