import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { replay } from "playfield";
import { build, preview } from "vite";
import { beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import { eventually, root, visit } from "./playground.ts";

let browser;
let site;

// Every test here runs the built site, from a sub-path.
beforeAll(async () => {
  const folder = await mkdtempDisposable(join(tmpdir(), "playground-"));
  const config = { root, logLevel: "error" };
  await build({ ...config, build: { outDir: join(folder.path, "arcade/playfield") } });
  const server = await preview({
    ...config,
    appType: "mpa",
    build: { outDir: folder.path },
    preview: { port: 0 },
  });
  site = `${server.resolvedUrls.local[0]}arcade/playfield/`;
  browser = await launchChromium();
  return async () => {
    await browser.close();
    await server.close();
    await folder.remove();
  };
}, 300_000);

/** Follows the link to a scene, and pauses it before its first frame, so that each run is the same. */
async function openPaused(name, options) {
  const tab = await visit(browser, `${site}#ball-reset`, options);
  await tab.page.evaluate(() => {
    addEventListener("hashchange", () => document.querySelector("#pause").click());
  });
  await tab.page.locator(`a[href="#${name}"]`).click();
  await tab.page.locator('#pause[aria-pressed="true"]').waitFor();
  await tab.play(0);
  return tab;
}

/** Takes turns until the log has shown an event. */
async function playUntil(tab, event, turn) {
  for (let turns = 0; turns < 120 && !event.test(await tab.log()); turns++) await turn(turns);
  expect(await tab.log()).toMatch(event);
}

describe("by its controls", { timeout: 300_000 }, () => {
  test("pinball scores, drains and serves again", async () => {
    const tab = await openPaused("pinball");
    await tab.button("Play").click();
    await tab.play(4);
    expect(await tab.score(), "nothing plays but the visitor").toBe(0);
    await tab.hold("Space", 0.8);
    await playUntil(tab, /ballReset\.performed.*boundaryZ/, async (turn) => {
      await tab.hold(turn % 2 ? "ArrowLeft" : "ArrowRight", 0.2);
      await tab.hold("Space", 0.5);
      await tab.play(1.5);
    });
    await playUntil(tab, /ballReset\.performed.*5\.55.*request[^]*boundaryZ/, () => tab.play(0.5));
    expect(await tab.score()).toBeGreaterThan(0);
  });

  test("football's Blue runs, kicks and scores, and the ball comes back", async () => {
    const tab = await openPaused("football");
    await tab.button("Two players").click();
    // From the kick-off, Blue lines up behind the ball and shoots, until one beats the keeper.
    await playUntil(tab, /goal\.scored.*Red net/, async (turn) => {
      await tab.page.keyboard.press("KeyR");
      await tab.hold("KeyS", turn % 2 ? 0.48 : 0.43);
      await tab.play(2);
      await tab.page.keyboard.down("Space");
      await tab.hold("KeyD", 2);
      await tab.page.keyboard.up("Space");
      await tab.play(1);
    });
    await playUntil(tab, /^\S+\s*ballReset\.performed.*· goal/, () => tab.play(1));
    expect(await tab.score("Blue")).toBeGreaterThan(0);
  });

  test("pachinko starts at a key, pours where it is aimed, and racks the balls again", async () => {
    const tab = await openPaused("pachinko");
    await tab.hold("ArrowLeft", 1);
    await tab.play(10);
    expect(await tab.score(), "nothing pours but the visitor").toBe(0);
    await tab.hold("Space", 0.5);
    await playUntil(tab, /goal\.scored.*Pocket [12]/, () => tab.play(1));
    await tab.play(8);
    expect(await tab.log()).toMatch(/^\S+\s*ballReset\.performed.*goal/);
    expect(await tab.score()).toBeGreaterThan(0);
  });

  test("on a phone, taps start pinball and plunge the ball, and nothing sticks out", async () => {
    const phone = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
    const tab = await openPaused("pinball", phone);
    await tab.page.locator("canvas").tap();
    await tab.play(1);
    expect(await tab.button("Play").isVisible()).toBe(false);
    expect(await tab.score()).toBe(0);
    await tab.page.locator("canvas").tap();
    await tab.play(6);
    expect(await tab.score()).toBeGreaterThan(0);
    expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

describe("beside the game", { timeout: 300_000 }, () => {
  async function type(tab, prop, text) {
    await tab.page.getByLabel(prop, { exact: true }).fill(text);
    await tab.page.keyboard.press("Enter");
  }

  test("a tuned prop changes the score, a bad value is refused, and Restore undoes it all", async () => {
    const tab = await openPaused("goal");
    await tab.play(5);
    await tab.button("Save").click();
    const before = await tab.score("Player");
    await type(tab, "points", "1000");
    await tab.play(5);
    expect(await tab.score("Player")).toBe(before + 1000);

    await tab.page.getByLabel("wholeBall").dispatchEvent("click");
    await eventually(tab.notices).toContain("wholeBall is true, but needs an entry");
    expect(await tab.page.getByLabel("wholeBall").isChecked()).toBe(false);

    await tab.button("Dismiss").click();
    await tab.button("Restore").click();
    await eventually(() => tab.score("Player")).toBe(before);
    expect(await tab.page.getByLabel("points").inputValue()).toBe("1");
  });

  test("the chart lights the chosen entity's state", async () => {
    const tab = await openPaused("pinball");
    const lit = () => tab.page.locator("#chart svg .active").textContent();
    await tab.page.getByLabel("Entity", { exact: true }).selectOption("Ball 3 · BallReset");
    await tab.button("Play").click();
    await eventually(lit).toContain("request");
    await tab.play(1);
    await eventually(lit).toContain("inPlay");
  });

  test("slow motion gives each frame less of the game's time", async () => {
    const tab = await openPaused("pachinko");
    await tab.button("Play").click();
    /** The seconds that the game's clock loses in so many frames, each as long as a frame can be. */
    const lostIn = async (frames) => {
      const before = await tab.score("Time");
      await tab.page.evaluate(async (count) => {
        const pause = document.querySelector("#pause");
        for (let frame = -1; frame < count; frame++) {
          if (frame === 0) pause.click();
          for (const start = performance.now(); performance.now() < start + 110;);
          await new Promise(requestAnimationFrame);
        }
        pause.click();
      }, frames);
      return before - (await tab.score("Time"));
    };
    expect(await lostIn(24)).toBe(2);
    await tab.button("Slow motion").click();
    expect(await lostIn(12)).toBe(0);
  });

  test("the overlay switch changes the picture", async () => {
    const tab = await openPaused("goal");
    const picture = async () => (await tab.page.locator("canvas").screenshot()).toString("base64");
    let last;
    await eventually(async () => last === (last = await picture())).toBe(true);
    await tab.button("Overlay").click();
    await eventually(picture).not.toBe(last);
    await tab.button("Overlay").click();
    await eventually(picture).toBe(last);
  });

  test("a downloaded recording replays in Node", async () => {
    const tab = await openPaused("bumper");
    const before = await tab.score("Player");
    await tab.button("Record").click();
    await tab.play(0);
    await tab.play(6);
    const { name, json } = await tab.download("Record");
    const hits = replay(json).filter(({ type }) => type === "bumper.hit");
    expect(name).toBe("bumper.recording.json");
    expect(hits).not.toEqual([]);
    const points = hits.reduce((sum, { payload }) => sum + payload.points, 0);
    expect(await tab.score("Player")).toBe(before + points);
  });

  test("the inspector opens only when it is clicked, and is sent the actors", async () => {
    const tab = await openPaused("goal");
    await tab.page.evaluate(() => {
      const calls = Object.assign(window, { opened: [], sent: [] });
      window.open = (url) => {
        calls.opened.push(url);
        return { postMessage: (message) => calls.sent.push(message) };
      };
    });
    await tab.play(1);
    expect(await tab.page.evaluate("opened")).toEqual([]);
    await tab.button("Inspector ↗").click();
    await eventually(() => tab.page.evaluate("opened")).toEqual(["https://stately.ai/inspect"]);
    await tab.page.evaluate(() => postMessage({ type: "@statelyai.connected" }));
    await eventually(() => tab.page.evaluate("sent.map(({ name }) => name).join()")).toContain(
      "Net",
    );
  });

  test("a bad scene shows its message, and the last one plays on", async () => {
    const tab = await visit(browser, `${site}#goal`);
    await tab.open("bad.json", { Net: { components: { Goal: { cooldown: -1 } } } });
    await eventually(tab.notices).toContain('Entity "Net", Goal: cooldown is -1');
    await tab.open("broken.json", '{ "Net": ');
    await eventually(tab.notices).toContain("not valid JSON at line 1");
    await tab.open("empty.json", { game: "football", entities: {} });
    await eventually(tab.notices).toContain('"Ball"');
    const before = await tab.score("Player");
    await tab.play(5);
    expect(await tab.score("Player")).toBeGreaterThan(before);
  });

  test("a dropped scene runs with its markup as text, and downloads whole, as tuned", async () => {
    const markup = '<img id="injected" src="x">';
    const sceneWith = (points) => ({
      name: markup,
      entities: {
        [markup]: { components: { Goal: { ballEntity: "Ball", ownerEntity: markup, points } } },
        Ball: { components: { MeshPrimitive: { primitive: "sphere", position: [0, 1, 0] } } },
        Sun: { components: { Light: { intensity: 2 }, Score: {} } },
      },
    });
    const tab = await visit(browser, `${site}#goal`);
    await tab.page.evaluate(
      (text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "mine.json"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      JSON.stringify(sceneWith(3)),
    );

    await eventually(() => tab.score(markup)).toBe(3);
    await eventually(tab.log).toContain(markup);
    expect(await tab.page.locator("#name").textContent()).toBe(markup);
    expect(await tab.page.locator("#entity option").first().textContent()).toBe(`${markup} · Goal`);
    expect(await tab.notices()).toContain('"Light"');
    expect(await tab.page.locator("#injected").count()).toBe(0);

    await type(tab, "points", "7");
    expect(await tab.download("Download scene")).toEqual({ name: "mine.json", json: sceneWith(7) });
  });
});
