import { byId } from "./page/dom.ts";
import { showError } from "./page/notices.ts";

addEventListener("error", ({ error, message }) => showError(error ?? message));

// Babylon and Havok are large, so the page shows itself first, and can say so if they fail to start.
try {
  await import("./page/app.ts");
} catch (error) {
  showError(error);
}
byId("loading").remove();
