import * as fc from "fast-check";
import { builtInMechanics, createPlayfield } from "playfield";
import { modelPaths } from "playfield/testing";
import { describe, expect, test } from "vitest";
import { createActor } from "xstate";
import { hostedLogic } from "../../src/actors/logic.ts";
import { memoise } from "../../src/actors/memoise.ts";
import { games, Player, runs, throughJson } from "../model/games.ts";
import { everyMechanic, sentDuring } from "../model/scene.ts";

/** After each event: the state, the context, and what was emitted with the state that it found. */
function transcript(logic, input, events, restartAt = -1) {
  const lines = [];
  const note = () => {
    const { value, context, status } = actor.getSnapshot();
    lines.push(structuredClone({ value, context, status }));
  };
  const start = (snapshot) => {
    const made = createActor(logic, { input, snapshot });
    made.on("*", (emitted) => lines.push(structuredClone(emitted)) && note());
    return made.start();
  };
  let actor = start();
  note();
  for (const [index, event] of events.entries()) {
    if (index === restartAt) actor = start(throughJson(actor.getPersistedSnapshot()));
    actor.send(event);
    note();
  }
  actor.stop();
  note();
  return lines;
}

function expectSame(machine, input, events, restartAt = -1) {
  const plain = transcript(machine, input, events, restartAt);
  // A copy of the machine has learnt nothing yet. The shared one has learnt from all before.
  for (const each of [machine.provide({}), machine]) {
    expect(transcript(hostedLogic(each), input, events, restartAt)).toEqual(plain);
  }
}

/** Real events, from random games, to be dealt out again in an order that no game would give. */
async function eventPool(name, id) {
  const pool = [];
  for (const game of await fc.sample(games, { numRuns: 40, seed: 1 })) {
    const player = new Player(game).open();
    if (!game.scene[id].components[name]) continue;
    const actor = player.field.actor(id, name);
    actor.system.inspect(({ type, event, actorRef }) => {
      if (actorRef === actor && type === "@xstate.event" && event.type !== "xstate.stop")
        pool.push(structuredClone(event));
    });
    player.play();
  }
  return Map.groupBy(pool, ({ type }) => type);
}

const paths = modelPaths(everyMechanic);
const owners = { Goal: "North", Bumper: "P", BallReset: "A", Score: "Board" };

describe.each(builtInMechanics)("the memoised $name", ({ name, machine }) => {
  test("is memoised at all", () => {
    expect(memoise(machine)).toBeDefined();
  });

  test("equals the plain machine on every model path", () => {
    for (const path of paths.filter(({ mechanic }) => mechanic === name)) {
      const { input, sent } = sentDuring(path, createPlayfield(everyMechanic));
      expectSame(machine, input, sent);
    }
  });

  test("equals it on random events, and across a restart", async () => {
    const kinds = [...(await eventPool(name, owners[name])).values(), [{ type: "unheard.of" }]];
    expect(kinds.length).toBeGreaterThan(4);
    const event = fc.oneof(...kinds.map((kind) => fc.nat(kind.length - 1).map((at) => kind[at])));
    const events = fc.array(event, { maxLength: 40, size: "max" });
    const property = fc.property(events, fc.nat(40), (sequence, restartAt) =>
      expectSame(machine, { id: "It" }, sequence, restartAt),
    );
    await fc.assert(property, runs(100));
  });
});
