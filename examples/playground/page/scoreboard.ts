import { byId, element } from "./dom.ts";
import type { Panel } from "./session.ts";

/** The score, the game's announcements, how to play, and the buttons that start a game. */
export const scoreboard: Panel = (session) => {
  const { table, title, file, fileName } = session;
  const [stage, banner] = [byId("stage"), byId("banner")];
  stage.dataset.game = title.name;
  byId("name").textContent = typeof file.name === "string" ? file.name : fileName;
  byId("aim").textContent = title.aim;
  byId("touch").textContent = title.touch;
  byId("keys").replaceChildren(
    ...title.keys.map(([keys, use]) =>
      element("li", {}, ...keys.split(" ").map((key) => element("kbd", {}, key)), ` ${use}`),
    ),
  );
  byId("two-players").hidden = title.players < 2;
  session.on("play", "click", () => session.start(1));
  session.on("two-players", "click", () => session.start(2));

  banner.replaceChildren();
  table.announcements$.subscribe((words) => banner.replaceChildren(element("span", {}, words)));

  let shown = "";
  return () => {
    const [readouts, result] = [table.play.readouts(), table.play.result()];
    const mode = result ? "over" : session.isDemo ? "demo" : "playing";
    const latest = JSON.stringify([readouts, mode]);
    if (latest === shown) return;
    shown = latest;
    stage.dataset.mode = mode;
    byId("result").textContent = result ?? "";
    byId("play").textContent = session.players > 0 ? "Play again" : "Play";
    byId("scores").replaceChildren(
      ...readouts.map(({ label, value }) =>
        element("div", {}, element("dt", {}, label), element("dd", {}, value.toLocaleString("en"))),
      ),
    );
  };
};
