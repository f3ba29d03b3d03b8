// Each ts block of the manual is type-checked and run. It may use `scene` and `ball`, and its
// "// logs" comments must be what it prints. A block marked no-run needs a browser.
import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { format } from "node:util";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { parseScene } from "playfield";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { stageFor } from "../support/game.ts";

const root = join(import.meta.dirname, "../..");
const folder = join(import.meta.dirname, "samples");
const pages = globSync(["README.md", "docs/*.md"], { cwd: root }).map((path) => ({
  path,
  text: readFileSync(join(root, path), "utf8"),
}));
const blocks = pages.flatMap(({ path, text }) =>
  Array.from(
    text.matchAll(/^```(\w+)( no-run)?\n(.*?)^```/gms),
    ([, language, noRun, code], index) => {
      const name = `${basename(path, ".md")}-${index + 1}`;
      return { name, language, runs: !noRun, code, file: join(folder, `${name}.ts`) };
    },
  ),
);
const samples = blocks.filter(({ language }) => language === "ts");

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const { file, code } of samples) writeFileSync(file, `${code}\nexport {};\n`);
afterAll(() => rmSync(folder, { recursive: true }));

let stage;
beforeEach(() => {
  stage = stageFor({ gravity: [0, 0, 0] });
  const ball = CreateSphere("Ball", {}, stage.scene);
  const { transformNode } = new PhysicsAggregate(ball, PhysicsShapeType.SPHERE, { mass: 1 });
  vi.stubGlobal("scene", stage.scene).stubGlobal("ball", transformNode);
  return () => vi.unstubAllGlobals();
});

test("the samples type-check", () => {
  const config = {
    extends: join(root, "examples/tsconfig.json"),
    compilerOptions: { types: ["node", "vite/client"], noUnusedLocals: false, rootDir: root },
    include: ["."],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  writeFileSync(
    join(folder, "globals.d.ts"),
    'declare const scene: import("@babylonjs/core/scene.js").Scene;\ndeclare const ball: import("@babylonjs/core/Meshes/mesh.js").Mesh;\n',
  );
  const { stdout, status } = spawnSync(join(root, "node_modules/.bin/tsc"), ["-p", folder], {
    encoding: "utf8",
  });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

for (const { name, code, file } of samples.filter(({ runs }) => runs)) {
  if (code.includes('from "vitest"')) {
    describe(name, () => import(file));
    continue;
  }
  test(`${name} runs`, async () => {
    const printed = [];
    using _log = vi
      .spyOn(console, "log")
      .mockImplementation((...parts) => printed.push(format(...parts)));
    using warn = vi.spyOn(console, "warn");
    using error = vi.spyOn(console, "error");
    await import(file);
    const promised = Array.from(code.matchAll(/\/\/ logs (.*)/g), ([, line]) => line);
    if (promised.length > 0) expect(printed.join("\n")).toBe(promised.join("\n"));
    stage.render(3);
    expect([...warn.mock.calls, ...error.mock.calls]).toEqual([]);
  });
}

test.each(blocks.filter(({ language }) => language === "jsonc"))(
  "$name is a valid scene",
  ({ code }) => {
    expect(() => parseScene(code)).not.toThrow();
  },
);

test.each(pages)("the links of $path lead somewhere", ({ path, text }) => {
  const broken = Array.from(text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)).filter(
    ([, target, anchor]) => {
      const file = target ? join(root, dirname(path), target) : join(root, path);
      if (!existsSync(file)) return true;
      const headings = anchor ? readFileSync(file, "utf8").match(/(?<=^#+ ).*/gm) : [];
      return (
        anchor &&
        !headings.some(
          (heading) =>
            heading
              .toLowerCase()
              .replaceAll(/[^\w -]/g, "")
              .replaceAll(" ", "-") === anchor,
        )
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
