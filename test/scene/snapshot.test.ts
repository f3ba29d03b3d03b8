import { PlayfieldError, replay } from "playfield";
import { describe, expect, test } from "vitest";
import { busyScene, playBusyGame } from "../support/busy-game.ts";
import { ball, bumper } from "../support/entities.ts";
import { adapters, headless } from "../support/game.ts";

const { snapshot, recording } = playBusyGame();

function damaged(original, damage) {
  const copy = structuredClone(original);
  return (
    damage(copy, Object.fromEntries(copy.entities?.map((entity) => [entity.id, entity]) ?? [])) ??
    copy
  );
}

test("snapshots and recordings are plain JSON", () => {
  expect(JSON.parse(JSON.stringify({ snapshot, recording }))).toStrictEqual({
    snapshot,
    recording,
  });
});

describe.each(Object.entries(adapters))("restore, with the %s adapter,", (_name, open) => {
  test("brings back entities, edits and positions, publishes nothing, and saves the same again", () => {
    const { field, events } = open(busyScene);
    field.restore(snapshot);
    expect([field.has("Gone"), field.has("Late"), field.props("Pop", "Bumper").points]).toEqual([
      false,
      true,
      7,
    ]);
    expect([field.position("Ball"), field.scores(), field.time]).toEqual([
      [0, 1, 8.2],
      { Player: 106 },
      snapshot.time,
    ]);
    expect(events).toEqual([]);
    expect(field.snapshot()).toEqual(snapshot);
  });

  test("rolls back what came after, and replaces the actors", () => {
    const { field, visit, count } = open({ Ball: ball([9, 0, 0]), Pop: bumper([0, 0, 0]) });
    const [before, actor] = [field.snapshot(), field.actor("Pop", "Bumper")];
    field.add("Extra", bumper([9, 0, 0]));
    field.move("Pop", [30, 0, 0]);
    field.remove("Ball");
    field.restore(before);
    visit("Ball", [9, 0, 0], [0, 0, 0]);
    expect([count("bumper.hit"), field.has("Extra")]).toEqual([1, false]);
    expect([actor.getSnapshot().status, field.actor("Pop", "Bumper").getSnapshot().value]).toEqual([
      "stopped",
      "contact",
    ]);
  });
});

test("a snapshot shares nothing with the playfield", () => {
  const { field, steps } = headless({});
  const given = structuredClone(snapshot);
  field.restore(given);
  const taken = field.snapshot();
  steps(400);
  expect([given, taken]).toEqual([snapshot, snapshot]);
});

test.each([
  [
    "of a later version",
    (it) => void (it.version = 2),
    "has version 2, but this release of playfield reads version 1",
  ],
  ["that is still text", (it) => JSON.stringify(it), "JSON.parse()"],
  ["that is a scene", () => busyScene, "is not a snapshot"],
  ["with no time", (it) => void Reflect.deleteProperty(it, "time"), "time is missing"],
  ["with an entity twice", (it) => void it.entities.push(it.entities[0]), "appears twice"],
  [
    "with a bad prop",
    (_, { Net }) => void (Net.entity.components.Goal.cooldown = -1),
    "cooldown is -1",
  ],
  [
    "with an unknown state",
    (_, { Net }) => void (Net.instances[0].actor.state = "asleep"),
    'cannot be in the state "asleep"',
  ],
  [
    "with a passing state",
    (_, { Ball }) => void (Ball.instances[0].actor.state = "judging"),
    'cannot be in the state "judging"',
  ],
  [
    "with a bad counter",
    (_, { Net }) => void (Net.instances[0].actor.memory.totalScores = "1"),
    "totalScores",
  ],
  [
    "with what is not JSON",
    (_, { Net }) => void (Net.instances[0].actor.memory.extra = 1n),
    "must be JSON",
  ],
  [
    "with a contact in nothing",
    (_, { Two }) => void (Two.ball.contacts[0].id = "Gone"),
    'Ball "Two" cannot be in',
  ],
  [
    "with a mechanic that is not given",
    (_, { Net }) => void (Net.instances[0].mechanic = "Saucer"),
    "mechanics option",
  ],
])("a snapshot %s is refused, and changes nothing", (_name, damage, cause) => {
  const { field, steps } = headless(busyScene);
  steps(3);
  const before = field.snapshot();
  const restore = () => field.restore(damaged(snapshot, damage));
  expect(restore).toThrow(PlayfieldError);
  expect(restore).toThrow(cause);
  expect(field.snapshot()).toEqual(before);
});

test.each([
  ["of a later version", (it) => void (it.version = 2), "has version 2"],
  ["with a bad step", (it) => void (it.log[0].dt = -1), "Entry 0: dt is -1"],
  ["with an unknown call", (it) => void (it.log[0].call = "stop"), 'Entry 0: call is "stop"'],
  [
    "that removes what is not there",
    (it) => void it.log.unshift({ call: "remove", id: "Who" }),
    'at entry 0 of its log. remove(): there is no entity "Who"',
  ],
])("a recording %s is refused", (_name, damage, cause) => {
  expect(() => replay(damaged(recording, damage))).toThrow(cause);
});

test.each(Object.entries(adapters))(
  "with the %s adapter, -0 is saved as JSON has it",
  (_, open) => {
    const { field, steps } = open({ Ball: ball([5, 0, 5]), Pop: bumper([0, 0, 0]) });
    steps(2);
    const mesh = field.handle("Ball");
    Object.assign(mesh.position ?? mesh, { x: 5.1, y: -0 });
    steps(1);
    const saved = field.snapshot();
    expect(JSON.parse(JSON.stringify(saved))).toEqual(saved);
  },
);
