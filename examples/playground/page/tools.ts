import { builtInMechanics, record, type Recorder, type SceneEntity } from "playfield";
import { showOverlay } from "playfield/babylon";
import { inspectPlayfield } from "playfield/inspect";
import type { Saved } from "../games/table.ts";
import { byId, download, isPressed, setPressed } from "./dom.ts";
import { showError } from "./notices.ts";
import type { Panel, Session } from "./session.ts";

/** Seconds of game time after which a recording is downloaded by itself, before it fills memory. */
const LONGEST_RECORDING = 120;

const stemOf = (fileName: string): string => fileName.replace(/\.jsonc?$/, "");

export const overlay: Panel = ({ field }) => {
  let remove: (() => void) | undefined;
  return () => {
    if (isPressed("overlay")) remove ??= showOverlay(field);
    else {
      remove?.();
      remove = undefined;
    }
  };
};

export const saving: Panel = (session) => {
  const restore = byId<HTMLButtonElement>("restore");
  let saved: { table: Saved; players: number };
  restore.disabled = true;
  session.on("save", "click", () => {
    saved = { table: session.table.save(), players: session.players };
    restore.disabled = false;
  });
  session.on("restore", "click", () => {
    session.table.restore(saved.table);
    session.players = saved.players;
  });
};

export const recording: Panel = ({ field, fileName }) => {
  let taping: { recorder: Recorder; since: number } | undefined;
  setPressed("record", false);
  return () => {
    if (taping && field.time > taping.since + LONGEST_RECORDING) setPressed("record", false);
    if (isPressed("record")) taping ??= { recorder: record(field), since: field.time };
    else if (taping) {
      download(`${stemOf(fileName)}.recording.json`, JSON.stringify(taping.recorder.stop()));
      taping = undefined;
    }
  };
};

/** The entities of a scene, which are under `entities` unless that is the name of one. */
function entitiesOf(
  file: Record<string, unknown>,
  { field }: Session,
): Record<string, SceneEntity> {
  const isWrapped = file.entities && Object.keys(file.entities).every((id) => field.has(id));
  return (isWrapped ? file.entities : file) as Record<string, SceneEntity>;
}

/** Downloads the file as it was opened, but for its mechanics' props, which are as tuned. */
export const downloading: Panel = (session) => {
  session.on("download", "click", () => {
    const file = structuredClone(session.file);
    const tuned = session.field.scene().entities;
    for (const [id, { components }] of Object.entries(entitiesOf(file, session))) {
      for (const { name } of builtInMechanics) {
        if (components?.[name]) Object.assign(components, { [name]: tuned[id].components![name] });
      }
    }
    download(session.fileName, `${JSON.stringify(file, undefined, 2)}\n`);
  });
};

/** Opens Stately's viewer, which is on their site, so its code is not even loaded before a click. */
export const inspecting: Panel = (session) => {
  const { field, file, signal } = session;
  let stop: (() => void) | undefined;
  async function open(): Promise<void> {
    const { createBrowserInspector } = await import("@statelyai/inspect");
    if (signal.aborted) return;
    stop?.();
    // Without the balls that a game adds, since pachinko's 200 would bury the rest.
    const filter = (id: string) => Object.hasOwn(entitiesOf(file, session), id);
    const inspector = createBrowserInspector({ serializationDepthLimit: 50 });
    stop = inspectPlayfield(field, inspector, { filter, bus: true });
  }
  session.on("inspect", "click", () => void open().catch(showError));
};
