import { describe, expect, test } from "vitest";
import { ball, bumper, net, score } from "../support/entities.ts";
import { headless } from "../support/game.ts";

const Ball = ball([0, 1, 0]);
const Pop = bumper([9, 0, 0]);
const resets = (BallReset) => ball([3, 1, 3], { BallReset });
const hole = { centerHoleRadius: 2, centerHolePosition: [5, 0, 5] };

function warningsOf(scene) {
  const { steps, warnings } = headless(scene);
  steps(700);
  return warnings;
}

describe.each([
  [
    "a ballEntity that never appears",
    { Bal: Ball, Net: net() },
    { Ball, Net: net() },
    /Goal on "Net": its ballEntity "Ball" has not appeared\..* Did you mean "Bal"\?/,
  ],
  [
    "a ballTag that nothing has",
    { Ball, Net: net({ ballTag: "puck" }) },
    { Ball, Net: net({ ballTag: "ball" }) },
    /Goal on "Net": no entity is tagged "puck"/,
  ],
  [
    "bumpers and no ball",
    { A: Pop, B: Pop, C: Pop, D: Pop },
    { A: Pop, Ball },
    /Bumper on "A", "B", "C" and 1 more: no entity is tagged "ball".* Add "tags": \["ball"\]/,
  ],
  [
    "a near miss of the ball tag",
    { Pop, Ball: { ...Ball, tags: ["Ball"] } },
    { Pop, Ball: { ...Ball, tags: ["Ball", "ball"] } },
    /Change the tag "Ball" to "ball"/,
  ],
  [
    "a goalDelay that does nothing",
    { Ball: resets({ goalDelay: 1 }), Net: net({ resetBallOnScore: true }) },
    { Ball: resets({ goalDelay: 1 }), Net: net() },
    /BallReset on "Ball": goalDelay does nothing, because Goal "Net".* resetBallOnScore to false/,
  ],
  [
    "a goalDelay that outlasts the cooldown",
    { Ball: resets({ goalDelay: 2.5 }), Net: net() },
    { Ball: resets({ goalDelay: 2 }), Net: net() },
    /goalDelay 2.5 outlasts the cooldown 2 of Goal "Net".* Raise/,
  ],
  [
    "a defaultPosition in the hole",
    { Ball: resets({ centerHoleRadius: 1 }) },
    { Ball: resets({ centerHoleRadius: 1, defaultPosition: [0, 1, 2] }) },
    /defaultPosition \[0, 1, 0\] is in the hole/,
  ],
  [
    "a defaultPosition out of bounds",
    { Ball: resets({ defaultPosition: [0, 21, 0] }) },
    { Ball: resets({ defaultPosition: [0, 20, 0] }) },
    /defaultPosition \[0, 21, 0\] is out of bounds/,
  ],
  [
    "a resetY out of bounds",
    { Ball: resets({ resetY: 21 }) },
    { Ball: resets({ resetY: 21, respawnAt: "default" }) },
    /resetY 21 is out of bounds/,
  ],
  [
    "a spawn circle in the hole",
    { Ball: resets({ ...hole, edgeSpawnRadius: 2 }) },
    { Ball: resets({ ...hole, edgeSpawnRadius: 3 }) },
    /edgeSpawnRadius 2 is in the hole/,
  ],
  [
    "a spawn circle out of bounds",
    { Ball: resets({ ...hole, edgeSpawnRadius: 31 }) },
    { Ball: resets({ ...hole, edgeSpawnRadius: 30 }) },
    /edgeSpawnRadius 31 is out of bounds/,
  ],
  [
    "a Goal's resetPosition out of bounds",
    { Ball: resets({ maxY: 1.5 }), Net: net({ resetBallOnScore: true }) },
    { Ball: resets({ maxY: 1.5 }), Net: net() },
    /resetPosition \[0, 2, 0\] of Goal "Net" is out of bounds/,
  ],
  [
    "points with no owner",
    { Ball, Net: net({ ownerEntity: "" }), Score: score() },
    { Ball, Net: net({ ownerEntity: "" }) },
    /Goal on "Net": it has points but no owner.* Set ownerEntity/,
  ],
  [
    "two Scores",
    { One: score(), Two: score() },
    { One: score() },
    /Score on "Two": "One" has a Score too/,
  ],
  [
    "a bumper with no mesh",
    { Ball, Pop: { components: { Bumper: {} } } },
    { Ball, Pop },
    /Bumper on "Pop": it has no mesh/,
  ],
])("%s", (_mistake, scene, twin, message) => {
  test("is warned of once", () =>
    expect(warningsOf(scene)).toEqual([expect.stringMatching(message)]));
  test("has a twin that is not", () => expect(warningsOf(twin)).toEqual([]));
});

test("a ball that comes within five seconds is not missed, even if it has gone again", () => {
  const { field, steps, warnings } = headless({ Net: net(), Pop });
  steps(280);
  field.add("Ball", Ball);
  field.remove("Ball");
  steps(700);
  expect(warnings).toEqual([]);
});

test("a tag that only rhymes is no near miss", () => {
  const { field, steps, warnings } = headless({ Pop, Wall: { tags: ["wall"] } });
  field.add("Ball", Ball);
  steps(700);
  expect(warnings).toEqual([]);
});

test("a mistake made by add or tune is warned of at the next step", () => {
  const { field, steps, warnings } = headless({ Ball, Net: net(), Score: score() });
  field.tune("Net", "Goal", { ownerEntity: "" });
  field.add("Two", resets({ centerHoleRadius: 1 }));
  steps();
  expect(warnings).toEqual([
    expect.stringContaining("no owner"),
    expect.stringContaining("in the hole"),
  ]);
});
