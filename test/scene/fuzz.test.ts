// Whatever comes in, out comes a result or one of our own errors. FUZZ_RUNS sets how many inputs
// each test tries.
import * as fc from "fast-check";
import { builtInMechanics, createPlayfield, parseScene, PlayfieldError, replay } from "playfield";
import { expect, test } from "vitest";
import { busyScene, playBusyGame } from "../support/busy-game.ts";

const numRuns = Number(process.env.FUZZ_RUNS ?? 1000);
const { snapshot, recording } = playBusyGame();

const id = fc.constantFrom(...Object.keys(busyScene), "Late", "__proto__", "");
const mechanic = fc.constantFrom(...builtInMechanics.map(({ name }) => name));
const propName = fc.constantFrom(...builtInMechanics.flatMap(({ props }) => Object.keys(props)));
const eventType = fc.constantFrom(
  ...builtInMechanics.flatMap(({ events }) => Object.keys(events)),
  "match.reset",
  "meshprimitive.disposed",
);
const number = fc.oneof(
  fc.integer({ min: -10, max: 10 }),
  fc.double(),
  fc.constantFrom(1e308, -1e308, 5e-324, 2 ** 53),
);
const point = fc.array(number, { minLength: 3, maxLength: 3 });
const word = fc.constantFrom(
  "ball",
  "idle",
  "cooldown",
  "contact",
  "step",
  "restore",
  "ring",
  "box",
  "+z",
  "xy",
);
const junk = fc.oneof(
  number,
  point,
  id,
  mechanic,
  word,
  fc.boolean(),
  fc.constant(null),
  fc.anything({
    maxDepth: 2,
    withBigInt: true,
    withMap: true,
    withNullPrototype: true,
    withSparseArray: true,
  }),
);

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** Copies of `original` with a few values replaced, dropped, renamed or copied from elsewhere in it. */
function mutantsOf(original) {
  const edit = fc.record({
    at: fc.nat().map((n) => Math.imul(n, 2_654_435_761) >>> 8),
    from: fc.nat(),
    how: fc.nat(4),
    value: junk,
    name: fc.oneof(propName, mechanic, id),
  });
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = structuredClone(original);
    const places = placesIn(copy);
    for (const { at, from, how, value, name } of edits) {
      const [parent, key] = places[at % places.length];
      const [otherParent, otherKey] = places[from % places.length];
      if (how === 0) delete parent[key];
      else if (how === 1) parent[key] = structuredClone(otherParent[otherKey]);
      else
        Object.defineProperty(parent, how === 2 ? name : key, {
          value,
          enumerable: true,
          writable: true,
          configurable: true,
        });
    }
    return copy;
  });
}

/** Runs `attempt` on many inputs. Some must be accepted and some refused, or the test is idle. */
async function fuzz(inputs, attempt) {
  const outcomes = { accepted: 0, refused: 0 };
  const property = fc.property(inputs, (input) => {
    const errors = [];
    const refusing = (call, afterRefusal) => {
      try {
        call();
        outcomes.accepted++;
      } catch (error) {
        if (!(error instanceof PlayfieldError)) throw error;
        outcomes.refused++;
        afterRefusal?.();
      }
    };
    attempt(input, { onWarning() {}, onError: (error) => errors.push(error) }, refusing);
    expect(errors).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns, endOnFailure: true });
  expect(Math.min(outcomes.accepted, outcomes.refused)).toBeGreaterThan(numRuns / 100);
}

/** What was accepted must go on working: it plays, keeps a finite score, and can be saved again. */
function playOn(field) {
  for (let step = 0; step < 3; step++) field.step(0.4);
  expect(Object.values(field.scores()).every(Number.isFinite)).toBe(true);
  expect(() => field.restore(JSON.parse(JSON.stringify(field.snapshot())))).not.toThrow();
}

const slow = { timeout: 3_600_000 };

test("scenes", slow, async () => {
  await fuzz(
    fc.oneof(mutantsOf(busyScene), mutantsOf({ entities: busyScene }), junk),
    (scene, options, refusing) => refusing(() => playOn(createPlayfield(scene, options))),
  );
});

test("scene files", slow, async () => {
  const text = JSON.stringify(busyScene, null, 1);
  const splice = fc.tuple(
    fc.nat(text.length),
    fc.nat(3),
    fc.string({
      unit: fc.constantFrom(...Array.from('{}[]",:/*\\ \n\r01e-.\0\uFEFFé')),
      maxLength: 3,
    }),
  );
  await fuzz(splice, ([at, length, typed], options, refusing) =>
    refusing(() =>
      playOn(
        createPlayfield(parseScene(text.slice(0, at) + typed + text.slice(at + length)), options),
      ),
    ),
  );
});

test("snapshots", slow, async () => {
  await fuzz(mutantsOf(snapshot), (mutant, options, refusing) => {
    const field = createPlayfield(busyScene, options);
    const before = JSON.stringify(field.snapshot());
    refusing(
      () => field.restore(mutant),
      () => expect(JSON.stringify(field.snapshot())).toBe(before),
    );
    playOn(field);
  });
});

test("recordings", slow, async () => {
  await fuzz(mutantsOf(recording), (mutant, options, refusing) =>
    refusing(() => replay(mutant, options)),
  );
});

test("sequences of calls, some from listeners", slow, async () => {
  const mostly = (sound) => fc.oneof({ arbitrary: sound, weight: 5 }, junk);
  const props = fc.dictionary(propName, junk, { maxKeys: 2 });
  const payload = fc.dictionary(
    fc.constantFrom("entityId", "ownerEntity", "points", "position", "triggerEntityId"),
    junk,
    { maxKeys: 3 },
  );
  const spot = fc.oneof(point, fc.constantFrom([0, 1, 7], [0, 1, 8.4], [4, 1, 0], [-9, 0, 0]));
  const signatures = {
    step: [fc.oneof(fc.constant(0.3), number)],
    move: [id, spot],
    teleport: [id, spot],
    position: [id],
    add: [id, fc.constantFrom(...Object.values(busyScene))],
    remove: [id],
    tune: [id, mechanic, props],
    actor: [id, mechanic],
    emit: [eventType, payload],
    restore: [fc.constant(snapshot)],
    newMatch: [],
  };
  const call = fc.oneof(
    ...Object.entries(signatures).map(([name, parts]) =>
      fc.tuple(
        fc.constant(name),
        fc.tuple(...parts.map(mostly)),
        fc.option(eventType, { freq: 2 }),
      ),
    ),
  );
  await fuzz(fc.array(call, { maxLength: 25, size: "max" }), (calls, options, refusing) => {
    const field = createPlayfield(busyScene, options);
    for (const [name, args, trigger] of calls) {
      const perform = () => refusing(() => (name === "emit" ? field.bus : field)[name](...args));
      if (trigger) field.bus.once(trigger, perform);
      else perform();
    }
    playOn(field);
  });
});
