import { Ajv2020 } from "ajv/dist/2020.js";
import { parseScene } from "playfield";
import { expect, test } from "vitest";
import { sceneSchema } from "../../scripts/scene-schema.ts";
import { cases } from "../rules/cases.ts";
import { realGames } from "../rules/real-games.ts";
import { marketScenes } from "../support/market-scenes.ts";

const text = `${JSON.stringify(sceneSchema(), null, 2)}\n`;
const fits = new Ajv2020({ allowUnionTypes: true, strictRequired: false }).compile(
  JSON.parse(text),
);

test("scene.schema.json is current (npm run generate)", async () => {
  await expect(text).toMatchFileSnapshot("../../scene.schema.json");
});

test("it accepts the scenes that the library accepts, bare or wrapped", () => {
  const scenes = Object.values({ ...cases, ...realGames }).map(({ scene }) => scene);
  for (const scene of [...scenes, ...Object.values(marketScenes)]) {
    expect(fits({ $schema: "scene.schema.json", ...scene })).toBe(true);
    expect(fits({ name: "Table", entities: scene, systems: [] })).toBe(true);
  }
});

test.each([
  { Goal: { cooldown: -1 } },
  { Goal: { size: [1, -1, 1] } },
  { Goal: { center: { x: 1, y: 2 } } },
  { Bumper: { hitradius: 1 } },
  { Bumper: { plane: "up" } },
  { BallReset: { stuckAfter: 0 } },
  { Score: { scores: { Red: "0" } } },
  { MeshPrimitive: { material: { alpha: null } } },
  { Physics: { mass: "1" } },
])("it refuses %j, as the library does", (components) => {
  const scene = { It: { components } };
  expect([fits(scene), fits({ entities: scene })]).toEqual([false, false]);
  expect(() => parseScene(JSON.stringify(scene))).toThrow("not valid");
});
