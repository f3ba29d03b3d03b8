import { Engine } from "@babylonjs/core/Engines/engine.js";
import HavokPhysics from "@babylonjs/havok";
import havokUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";
import { sceneFiles } from "../games/catalogue.ts";
import { watchControls } from "./controls.ts";
import { byId, isPressed, setPressed } from "./dom.ts";
import { log } from "./log.ts";
import { clearNotices, showError } from "./notices.ts";
import { scoreboard } from "./scoreboard.ts";
import { selection } from "./selection.ts";
import { Session } from "./session.ts";
import { sound } from "./sound.ts";
import { downloading, inspecting, overlay, recording, saving } from "./tools.ts";

const PANELS = [
  scoreboard,
  sound,
  log,
  selection,
  overlay,
  saving,
  recording,
  downloading,
  inspecting,
];
/** Seconds. After a longer frame the game slows down, so that the ball does not leap past a player. */
const LONGEST_FRAME = { played: 0.1, watched: 0.5 };
const STEP = 1 / 60;
const SLOW_MOTION = 0.25;

const canvas = byId<HTMLCanvasElement>("canvas");
const engine = new Engine(canvas, true, { limitDeviceRatio: 2 }, true);
const havok = await HavokPhysics({ locateFile: () => havokUrl });
let running: { session: Session; frame(seconds: number): void } | undefined;

/** Runs a scene file. If it is bad, the page says why and the last one plays on. */
function open(fileName: string, text: string): boolean {
  clearNotices();
  let session: Session;
  try {
    session = new Session({ engine, havok }, fileName, text);
  } catch (error) {
    showError(error);
    return false;
  }
  running?.session.dispose();
  setPressed("pause", false);
  setPressed("overlay", session.title.players === 0);
  const held = watchControls(session);
  const updates = PANELS.map((panel) => panel(session));
  session.on("step", "click", () => {
    setPressed("pause", true);
    session.advance(STEP, held());
  });
  running = {
    session,
    frame(seconds) {
      if (!isPressed("pause") && seconds > 0) session.advance(seconds, held());
      for (const update of updates) update?.();
      session.render();
    },
  };
  return true;
}

function markLink(name?: string): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
}

function followLink(): void {
  const asked = location.hash.slice(1);
  const name = sceneFiles.has(asked) ? asked : "pinball";
  if (open(`${name}.json`, sceneFiles.get(name)!)) markLink(name);
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file || !open(file.name, await file.text())) return;
  markLink();
  history.replaceState(null, "", location.pathname + location.search);
}

const picker = byId<HTMLInputElement>("file");
byId("open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  openFile(picker.files?.[0]).catch(showError);
  // Or choosing the same file again, after an edit, would be no change.
  picker.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]).catch(showError);
});
addEventListener("hashchange", followLink);
addEventListener("click", ({ target, detail }) => {
  const control = (target as Element).closest("button, a");
  if (control?.ariaPressed) setPressed(control.id, !isPressed(control.id));
  // After a click with the mouse, Space and Enter belong to the game and not to that button.
  if (control && detail > 0) canvas.focus({ preventScroll: true });
});
new ResizeObserver(() => engine.resize()).observe(canvas);

followLink();
engine.runRenderLoop(() => {
  const longest = LONGEST_FRAME[running?.session.players ? "played" : "watched"];
  const seconds = Math.min(engine.getDeltaTime() / 1000, longest);
  running?.frame(seconds * (isPressed("slow") ? SLOW_MOTION : 1));
});
