import * as fc from "fast-check";
import { expect, test } from "vitest";
import { games, Player, runs } from "./games.ts";
import { Referee } from "./referee.ts";

test("in random games, points add up, cooldowns and releases hold, and no request is lost", async () => {
  const isFair = (game) => {
    const referee = new Referee();
    const player = new Player(game).open((field) => referee.watch(field));
    player.around = referee.around;
    player.play();

    // A request waits while its BallReset is off or cooling down.
    player.budgets.fill(0);
    for (const id of referee.resettable())
      player.give(["tune", id, "BallReset", { enabled: true }]);
    player.give(["step", 1]);

    if (player.errors.length > 0) throw player.errors[0];
    expect(referee.requests).toEqual(new Map());
    expect(referee.owed).toEqual([]);
    expect(player.field.scores()).toEqual(referee.scores);
  };
  await fc.assert(fc.property(games, isFair), runs(500));
  for (const count of Object.values(Referee.tally)) expect(count).toBeGreaterThan(200);
});
