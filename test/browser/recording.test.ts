import { replay } from "playfield";
import { expect, test } from "vitest";
import { serveFixture } from "./fixtures/serve.ts";

const open = await serveFixture("recording");

test("a minute of Havok, recorded in Chromium, replays to the same events in Node", async () => {
  const page = await open();
  const played = await page.evaluate(() => window.fixture.play(60));
  const [events, recording] = [JSON.parse(played.events), JSON.parse(played.recording)];
  expect(replay(recording)).toEqual(events);

  // It was a game worth replaying.
  const payloads = (type) => events.filter((event) => event.type === type).map((e) => e.payload);
  expect(payloads("goal.scored").length).toBeGreaterThan(5);
  expect(payloads("bumper.hit").length).toBeGreaterThan(5);
  expect(payloads("ballReset.performed").map(({ reason }) => reason)).toEqual(
    expect.arrayContaining(["request", "goal", "centerHole", "boundaryX"]),
  );
  expect(new Set(recording.log.map(({ call }) => call))).toEqual(
    new Set(["step", "emit", "tune", "add", "teleport", "remove"]),
  );
  expect(recording.log.some(({ seen }) => seen?.some(({ struck }) => struck))).toBe(true);
});
