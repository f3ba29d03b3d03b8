// The viewer here is a page of ours on loopback, which speaks Stately's protocol through their receiver.
import { ballResetMachine } from "playfield";
import { expect, test } from "vitest";
import { serveFixture } from "./fixtures/serve.ts";

const open = await serveFixture("inspector", ["index.html", "viewer.html"]);

const NAMES = new Set(["bus", "Ball BallReset", "Net Goal", "Post Bumper", "Board Score"]);
const patiently = { timeout: 60_000 };

async function viewerIn(frame) {
  await frame.waitForFunction(() => window.connect);
  const messages = () => frame.evaluate(() => window.messages);
  const charts = async () => {
    const actors = (await messages()).filter(({ type }) => type === "@xstate.actor");
    return new Map(actors.map((actor) => [actor.name, actor]));
  };
  const names = async () => new Set((await charts()).keys());
  return {
    messages,
    charts,
    connect: () => frame.evaluate(() => void window.connect()),
    hasEveryChart: () => expect.poll(names, patiently).toEqual(NAMES),
  };
}

async function iframeViewer(page, query = "") {
  const navigated = page.waitForEvent("framenavigated", (frame) => frame.url().includes("viewer"));
  await page.evaluate((options) => window.fixture.inspect(options), { query });
  return viewerIn(await navigated);
}

test("a viewer gets whole charts, then events and states, and nothing for idle steps", async () => {
  const page = await open();
  const viewer = await iframeViewer(page);
  await viewer.connect();
  await viewer.hasEveryChart();
  const charts = await viewer.charts();
  const { definition, snapshot } = charts.get("Ball BallReset");
  expect(JSON.parse(definition)).toEqual({ ...ballResetMachine.config, context: undefined });
  expect(snapshot).toMatchObject({
    value: "inPlay",
    context: { props: await page.evaluate(() => window.fixture.field.props("Ball", "BallReset")) },
  });

  await page.evaluate(() => {
    for (let step = 0; step < 600; step++) window.fixture.field.step(1 / 60);
    window.fixture.hitPost(1);
  });
  const names = new Map(charts.values().map(({ sessionId, name }) => [sessionId, name]));
  const story = async () =>
    (await viewer.messages())
      .filter(({ type }) => type !== "@xstate.actor")
      .map((each) =>
        [names.get(each.sessionId), each.snapshot?.value ?? each.event.type].join(": "),
      );
  await expect
    .poll(story, patiently)
    .toEqual([
      "Post Bumper: ball.entered",
      "Post Bumper: contact",
      "bus: bumper.hit",
      "Board Score: score.add",
      "Board Score: counting",
      "bus: score.add",
      "bus: score.changed",
      "Post Bumper: ball.left",
      "Post Bumper: released",
    ]);
});

test("a viewer that connects after a thousand messages gets every chart, as it is now", async () => {
  const page = await open();
  const viewer = await iframeViewer(page);
  await page.evaluate(() => window.fixture.hitPost(120));
  await viewer.connect();
  await viewer.hasEveryChart();
  const { snapshot } = (await viewer.charts()).get("Board Score");
  expect(snapshot.context.scores).toEqual({ Player: 120 });
});

test("a viewer that connects before its iframe has loaded gets every chart", async () => {
  const page = await open();
  const connected = page.evaluate(
    () => new Promise((resolve) => addEventListener("message", () => setTimeout(resolve, 100))),
  );
  await page.route("**/slow.svg", async (route) => {
    await connected;
    await route.fulfill({
      contentType: "image/svg+xml",
      body: '<svg xmlns="http://www.w3.org/2000/svg"/>',
    });
  });
  const viewer = await iframeViewer(page, "?eager");
  await viewer.hasEveryChart();
  expect((await viewer.charts()).get("Net Goal").snapshot.value).toBe("idle");
});

test("a viewer in a window of its own gets every chart again when it is reloaded", async () => {
  const page = await open();
  const opened = page.waitForEvent("popup");
  await page.evaluate(() => window.fixture.inspect({ isPopup: true }));
  const popup = await opened;
  await (await viewerIn(popup)).connect();
  await page.evaluate(() => window.fixture.hitPost(120));
  await popup.reload();
  const viewer = await viewerIn(popup);
  expect(await viewer.messages()).toEqual([]);
  await viewer.connect();
  await viewer.hasEveryChart();
});
