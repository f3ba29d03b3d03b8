// Installs the package as a user would, outside the checkout. It needs the npm registry.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "playfield-"));
const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
afterAll(() => rmSync(scratch, { recursive: true }));

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
const typeCheck = (cwd, file) =>
  run(
    cwd,
    join(root, "node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "--lib",
    "esnext,dom",
    file,
  );

const sources = {
  "a tarball": () =>
    join(scratch, run(root, "npm", "pack", "--silent", "--pack-destination", scratch).trim()),
  "a git URL": () => `git+${pathToFileURL(root).href}`,
};

test.each(Object.entries(sources))(
  "from %s, it scores a goal without Babylon and with it",
  { timeout: 900_000 },
  (name, source) => {
    const project = join(scratch, name.replaceAll(" ", "-"));
    mkdirSync(project);
    cpSync(join(import.meta.dirname, "project"), project, { recursive: true });

    run(project, "npm", "install", "--prefer-offline", source());
    expect(existsSync(join(project, "node_modules/@babylonjs"))).toBe(false);
    expect(run(project, "node", "headless.ts")).toBe("Red 1\n");
    expect(typeCheck(project, "headless.ts")).toBe("");

    run(
      project,
      "npm",
      "install",
      "--prefer-offline",
      `@babylonjs/core@${devDependencies["@babylonjs/core"]}`,
    );
    expect(run(project, "node", "babylon.ts")).toContain("Goal by ball\n");
    expect(typeCheck(project, "babylon.ts")).toBe("");
  },
);
