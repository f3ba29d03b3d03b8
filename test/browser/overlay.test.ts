import { expect, test } from "vitest";
import { serveFixture } from "./fixtures/serve.ts";

const open = await serveFixture("overlay");

test("the overlay reaches the screen in two draw calls, follows play, and goes", async () => {
  const page = await open({ viewport: { width: 1200, height: 720 } });
  const after = async (action) => {
    await page.evaluate(action);
    return page.evaluate(() => window.fixture.look());
  };
  const bare = await after(() => {});
  expect(bare).toMatchObject({ green: 0, yellow: 0, pink: 0 });

  const resting = await after(() => window.fixture.show());
  expect(resting).toMatchObject({ yellow: 0, pink: 0, drawCalls: bare.drawCalls + 2 });
  expect(resting.green).toBeGreaterThan(1000);

  const playing = await after(() => window.fixture.play());
  expect(Math.min(playing.yellow, playing.pink)).toBeGreaterThan(50);
  // The manual's picture is made with SCREENSHOT=docs/images/overlay.png.
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  const crowded = await after(() => {
    for (let n = 0; n < 200; n++) {
      const Goal = { ballEntity: "Ball", center: [n / 10 - 10, 1, -2], size: [1, 1, 1] };
      window.fixture.field.add(`Goal${n}`, { components: { Goal } });
    }
  });
  expect(crowded.green).toBeGreaterThan(playing.green + 1000);
  expect(crowded.drawCalls).toBe(playing.drawCalls);

  expect(await after(() => window.fixture.hide())).toEqual(bare);
});
