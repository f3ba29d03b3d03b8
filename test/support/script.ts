import { expect } from "vitest";

export const x = (value) => ({ Ball: [value, 1, 0] });
export const z = (value) => ({ Ball: [0, 1, value] });
export const goal = (totalScores, more = {}) => [
  ["goal.scored", { totalScores, ...more }],
  ["goal.score.added", {}],
];
export const hit = (more = {}) => [
  ["bumper.hit", more],
  ["score.add", {}],
];
export const reset = (reason, position, more = {}) => [
  ["ballReset.performed", { reason, position, ...more }],
];

const UNLISTED = new Set(["score.changed", "score.reset", "match.reset"]);

/**
 * Plays a script. Each row does its actions (`emit`, `add`, `remove`, `tune`, `newMatch`, `move`,
 * `teleport`), then runs `steps` steps, one by default. `expect` lists, in order, every event that
 * the mechanics publish meanwhile, bar Score's. `at` and `scores` are checked afterwards.
 * `betweenRows` may stand in another playfield.
 */
export function playScript(game, script, betweenRows = (same) => same) {
  for (const [index, row] of script.entries()) {
    const { field, events } = game;
    events.length = 0;
    if (row.emit) {
      field.bus.emit(...row.emit);
      events.shift();
    }
    if (row.add) field.add(...row.add);
    if (row.remove) field.remove(row.remove);
    if (row.tune) field.tune(...row.tune);
    if (row.newMatch) field.newMatch();
    for (const [id, position] of Object.entries(row.move ?? {})) field.move(id, position);
    for (const [id, position] of Object.entries(row.teleport ?? {})) field.teleport(id, position);
    game = betweenRows(game);
    game.steps(row.steps ?? 1);

    const heard = game.events === events ? events : [...events, ...game.events];
    const listed = heard.filter(({ type }) => !UNLISTED.has(type));
    const where = `row ${index + 1}`;
    expect(
      listed.map(({ type, payload }) => [type, payload]),
      where,
    ).toMatchObject(row.expect ?? []);
    for (const [id, position] of Object.entries(row.at ?? {})) {
      expect(game.field.position(id), where).toEqual(position);
    }
    if (row.scores) expect(game.field.scores(), where).toEqual(row.scores);
  }
}
