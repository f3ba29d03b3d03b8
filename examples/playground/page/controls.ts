import type { Input, Point } from "../games/game.ts";
import { byId } from "./dom.ts";
import type { Session } from "./session.ts";

const GAME_KEY = /^(Arrow|Key[WASDR]$|Space|Enter)/;

/** Whether a key is meant for the form control or the link that has the focus. */
function isTaken({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const takers = /Space|Enter/.test(code) ? "input, select, button, a" : "input, select";
  return ctrlKey || metaKey || altKey || (target as Element).matches(takers);
}

/**
 * Follows the keys and pointers, and starts a game when one is used on a game that plays itself.
 * The returned function gives what is held. A tap counts once, even if it fell between two frames.
 */
export function watchControls(session: Session): () => Pick<Input, "keys" | "touches"> {
  const { signal, stage } = session;
  const canvas = byId("canvas");
  const keys = new Set<string>();
  const touches = new Map<number, { from: Point; at: Point }>();
  const released = new Set<string | number>();
  const listen = <Type extends keyof HTMLElementEventMap>(
    target: EventTarget,
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => unknown,
  ) => target.addEventListener(type, listener as EventListener, { signal });

  listen(window, "keydown", (event) => {
    if (isTaken(event) || !GAME_KEY.test(event.code)) return;
    event.preventDefault();
    if (event.repeat) return;
    // Only R once a game has begun, or a late flip would wipe the final score.
    if (session.isDemo || event.code === "KeyR") session.start(session.players || 1);
    keys.add(event.code);
    released.delete(event.code);
  });
  listen(window, "keyup", ({ code }) => released.add(code));
  listen(window, "blur", () => keys.clear());

  listen(canvas, "pointerdown", ({ pointerId, offsetX, offsetY }) => {
    const at = stage.pointAt(offsetX, offsetY);
    touches.set(pointerId, { from: at, at });
    released.delete(pointerId);
    canvas.setPointerCapture(pointerId);
  });
  listen(canvas, "pointermove", ({ pointerId, offsetX, offsetY }) => {
    const touch = touches.get(pointerId);
    if (touch) touch.at = stage.pointAt(offsetX, offsetY);
  });
  listen(canvas, "pointerup", ({ pointerId }) => released.add(pointerId));
  listen(canvas, "pointercancel", ({ pointerId }) => released.add(pointerId));
  listen(canvas, "contextmenu", (event) => event.preventDefault());
  // A click and not a touch, so that a phone can scroll past a game that plays itself.
  listen(canvas, "click", () => session.isDemo && session.start(1));

  return () => {
    const held = { keys: new Set(keys), touches: [...touches.values()] };
    for (const each of released) {
      if (typeof each === "string") keys.delete(each);
      else touches.delete(each);
    }
    released.clear();
    return held;
  };
}
