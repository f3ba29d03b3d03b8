import * as playfield from "playfield";
import { beforeAll, expect, test } from "vitest";
import { budgets, bundle, gzippedSize, packageOf } from "./bundle.ts";

let chunks;
beforeAll(async () => {
  chunks = await bundle("src/index.ts");
});

test("the bundle that is measured is whole", () => {
  expect(chunks).toHaveLength(1);
  const [{ exports, imports, moduleIds }] = chunks;
  expect(exports.toSorted()).toEqual(Object.keys(playfield).toSorted());
  expect(imports).toEqual([]);
  expect(moduleIds.map(packageOf)).toEqual(expect.arrayContaining(["xstate", "rxjs"]));
});

test.each(budgets)("$name fits in $limit bytes, minified and gzipped", async ({ input, limit }) => {
  expect(gzippedSize(await bundle(input))).toBeLessThanOrEqual(limit);
});

test("it holds nothing of Babylon, the inspector or the testing kit", () => {
  const unwanted = /@babylonjs|@statelyai|xstate-graph|src\/(.+\/)?(babylon|inspect|testing)/;
  expect(chunks[0].moduleIds.filter((id) => unwanted.test(id))).toEqual([]);
});
