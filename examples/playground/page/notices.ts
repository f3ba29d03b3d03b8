import { byId, element } from "./dom.ts";

const MOST = 4;

function notify(kind: "error" | "warning", message: string): void {
  const list = byId("notices");
  if (list.lastElementChild?.firstElementChild?.textContent === message) return;
  const close = element("button", { ariaLabel: "Dismiss", onclick: () => notice.remove() }, "×");
  const notice = element(
    "div",
    { className: kind, role: "alert" },
    element("p", {}, message),
    close,
  );
  list.append(notice);
  if (list.childElementCount > MOST) list.firstElementChild!.remove();
}

export const showWarning = (message: string): void => notify("warning", message);

export const showError = (error: unknown): void =>
  notify("error", error instanceof Error ? error.message : String(error));

export const clearNotices = (): void => byId("notices").replaceChildren();
