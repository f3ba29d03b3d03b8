import { expect, test } from "vitest";
import { openTable } from "./games.ts";

const TEN_MINUTES = 600;
/** Seconds that a ball in play may stay within one unit of a spot. */
const LONGEST_REST = 15;

/** Each owner's points since the last new match, added up from the events that gave them. */
function pointsIn(events, owners) {
  const sums = Object.fromEntries(owners.map((owner) => [owner, 0]));
  const match = events.slice(events.findLastIndex(({ type }) => type === "match.reset") + 1);
  for (const { type, payload } of match) {
    if (type === "score.add" || type === "goal.score.added") {
      sums[payload.ownerEntity] += payload.points;
    }
  }
  return sums;
}

test.for([
  {
    name: "pinball",
    owners: ["Player"],
    inPlay: (state) => state.live,
    isInside: ([x, y, z]) => x > -5 && x < 6.1 && y > 0 && y < 0.6 && Math.abs(z) < 11.7,
    reasons: ["request", "boundaryZ"],
    highlights: ["Multiball", "Jackpot", "Bumpers ×2", "Ball 3"],
  },
  {
    name: "football",
    owners: ["Blue", "Red"],
    inPlay: () => ["Ball"],
    isInside: ([x, y, z]) => Math.abs(x) < 13.9 && y > -1.5 && y < 6 && Math.abs(z) < 7.5,
    reasons: ["request", "goal", "centerHole", "stuck"],
    highlights: ["Goal!", "Down the hole"],
  },
  {
    name: "pachinko",
    owners: ["Player"],
    inPlay: (state) => state.falling,
    isInside: ([x, y, z]) => Math.abs(x) < 6.3 && y > -1.5 && y < 16 && Math.abs(z) < 0.2,
    reasons: ["request", "goal", "stuck", "minY"],
    highlights: ["Fever!"],
  },
])("$name plays itself for ten minutes", { timeout: 600_000 }, (rules) => {
  using game = openTable(rules.name);
  const { field, events } = game;
  let rests = new Map();

  while (field.time < TEN_MINUTES) {
    game.play(1);
    expect(field.scores()).toEqual(pointsIn(events, rules.owners));
    const balls = rules.inPlay(game.state).map((id) => {
      const at = field.position(id);
      const last = rests.get(id);
      const isResting = last && Math.hypot(...at.map((part, axis) => part - last.at[axis])) < 1;
      return isResting ? last : { id, at, since: field.time };
    });
    rests = new Map(balls.map((ball) => [ball.id, ball]));
    expect(balls.filter(({ at }) => !rules.isInside(at))).toEqual([]);
    expect(balls.filter(({ since }) => field.time - since > LONGEST_REST)).toEqual([]);
  }

  const reasons = new Set(game.payloads("ballReset.performed").map(({ reason }) => reason));
  expect(rules.reasons).toEqual(expect.arrayContaining([...reasons]));
  expect(game.payloads("match.reset").length, "games played to their end").toBeGreaterThan(0);
  expect(game.said).toEqual(expect.arrayContaining(rules.highlights));
  expect(game.complaints).toEqual([]);
});
