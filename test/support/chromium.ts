import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";

const LOOPBACK = new Set(["localhost", "127.0.0.1", "[::1]"]);

const isLocal = (url: URL): boolean => url.hostname === "" || LOOPBACK.has(url.hostname);

function findChromium(): string {
  const found =
    process.env.CHROMIUM ||
    (process.env.PATH ?? "")
      .split(delimiter)
      .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
      .find(existsSync);
  if (!found) throw new Error("No chromium on PATH. Install it, or set CHROMIUM to its file.");
  return found;
}

/** Starts the system's Chromium, headless, with WebGL in software and no traffic of its own. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      "--disable-sync",
    ],
  });
}

/**
 * Opens a page in a context of its own. `problems` fills with its console errors, its uncaught
 * errors and its requests off localhost, which are aborted.
 */
export async function openPage(
  browser: Browser,
  options?: BrowserContextOptions,
): Promise<{ page: Page; problems: string[] }> {
  const page = await browser.newPage(options);
  const context = page.context();
  const problems: string[] = [];

  // On the context, so that frames and popups are covered too.
  context.on("console", (message) => {
    if (message.type() === "error") problems.push(`console: ${message.text()}`);
  });
  context.on("weberror", (failure) => problems.push(`page: ${failure.error().message}`));
  await context.route(
    (url) => !isLocal(url),
    (route) => {
      problems.push(`request: ${route.request().url()}`);
      return route.abort();
    },
  );
  return { page, problems };
}
