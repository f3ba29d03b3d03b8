import { createPlayfield, parseScene, PlayfieldError } from "playfield";
import { describe, expect, test } from "vitest";
import { ball, net } from "../support/entities.ts";
import { headless } from "../support/game.ts";

const scene = { Ball: ball([0, 1, 8]), Net: net({ ownerEntity: "Zoë ⚽" }) };
const clean = JSON.stringify(scene, null, 2);
const loaded = (text) => headless(parseScene(text)).field.scene();
const reversed = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).toReversed()) : value;

function refusal(text) {
  try {
    parseScene(typeof text === "string" ? text : JSON.stringify(text));
  } catch (error) {
    expect(error).toBeInstanceOf(PlayfieldError);
    return error;
  }
  throw new Error("It was accepted.");
}

test.each([
  ["a byte-order mark", `\uFEFF${clean}`],
  ["Windows line ends", clean.replaceAll("\n", "\r\n")],
  ["old Mac line ends, with a comment", `// a table\n${clean}`.replaceAll("\n", "\r")],
  ["no white space", JSON.stringify(scene)],
  ["tabs, and blank lines around it", `\n\n${JSON.stringify(scene, null, "\t")}\n\n`],
  ["no-break spaces, as pasted from a web page", clean.replaceAll("  ", "\u00A0\u00A0")],
  ["comments", `/* a table */${clean.replaceAll(",\n", ", // why\n")}// end`],
  ["trailing commas", clean.replaceAll(/\n\s*[}\]]/g, ",$&")],
  ["its keys in another order", JSON.stringify(scene, reversed)],
  ["escaped letters", clean.replace("ë", "\\u00eb")],
  ["numbers as 8.0 and 8e0", clean.replace("8", "8.0").replace("4", "4e0")],
  [
    "vectors as objects",
    JSON.stringify(scene, (_key, v) =>
      typeof v?.[0] === "number" ? { z: v[2], y: v[1], x: v[0] } : v,
    ),
  ],
  ["a $schema", JSON.stringify({ $schema: "./scene.schema.json", ...scene })],
  ["a name beside bare entities", JSON.stringify({ name: "Table", version: 2, ...scene })],
  [
    "a wrapper with other keys",
    JSON.stringify({ name: "Table", entities: scene, systems: ["Goal"], camera: { fov: 1 } }),
  ],
])("a file with %s gives the same scene as a clean one", (_difference, text) => {
  expect(loaded(text)).toEqual(loaded(clean));
});

describe("a file that is not JSON is refused with the place:", () => {
  test.each([
    ["", "line 1, column 1: value expected, at the end of the file"],
    ['{\r\n  "A": {}\r\n  "B": {}\r\n}', "line 3, column 3: comma expected"],
    ['\uFEFF{ "A" {} }', "line 1, column 7: colon expected"],
    ['{ "A": {', "close brace expected, at the end of the file"],
    ["{ A: {} }", "straight double quotes"],
    ["{ 'A': {} }", "straight double quotes"],
    ["{ “A”: {} }", "straight double quotes"],
    ['{ "A": Infinity }', "Write a finite number."],
    ["{} {}", "line 1, column 4: end of file expected"],
    ['{ "A": .5 }', "line 1, column 8"],
    [Buffer.from(`\uFEFF${clean}`, "utf16le").toString(), "save it as UTF-8"],
  ])("%j", (text, cause) => expect(refusal(text).message).toContain(cause));
});

test("a repeated id or prop is an error, listed with the other problems", () => {
  const { problems } = refusal(
    '{\n"A": {},\n"A": { "components": { "Goal": { "points": 1, "points": "x" } } } }',
  );
  expect(problems).toEqual([
    expect.stringContaining('"A" appears a second time, at line 3, column 1'),
    expect.stringContaining('"points" appears a second time'),
    expect.stringContaining('points is "x"'),
  ]);
});

test("one error lists every problem, each with entity, prop, value and rule", () => {
  const { problems, message } = refusal({
    Net: net({ cooldown: -1, size: [1, 2] }),
    Pop: { components: { Bumper: { plane: "up" } } },
  });
  expect(problems).toEqual([
    'Entity "Net", Goal: size is [1, 2], but must be three finite numbers of 0 or more, as [x, y, z] or { x, y, z }.',
    'Entity "Net", Goal: cooldown is -1, but must be a finite number, 0 or more.',
    'Entity "Pop", Bumper: plane is "up", but must be one of "xz", "xy", "yz".',
  ]);
  for (const problem of problems) expect(message).toContain(problem);
});

const withComponents = (components) => ({ It: { components } });

test.each([
  [
    withComponents({ Bumper: { hitradius: 1 } }),
    'unknown prop "hitradius", set to 1. Did you mean "hitRadius"?',
  ],
  [withComponents({ Bumper: { hit_radius: 1 } }), 'Did you mean "hitRadius"?'],
  [withComponents({ Goal: { centre: [0, 0, 0] } }), 'Did you mean "center"?'],
  [withComponents({ Bumper: { kick: 1 } }), 'unknown prop "kick", set to 1. Use enabled, points,'],
  [withComponents({ MeshPrimitive: { widht: 1 } }), 'Did you mean "width"?'],
  [
    withComponents({ MeshPrimitive: { material: { diffuseColour: [1, 1, 1] } } }),
    'Did you mean "diffuseColor"?',
  ],
  [withComponents({ MeshPrimitive: { primitive: "Sphere" } }), 'Did you mean "sphere"?'],
  [withComponents({ MeshPrimitive: { segments: 1e6 } }), "from 1 to 512"],
  [withComponents({ Physics: { Mass: 1 } }), 'Did you mean "mass"?'],
  [withComponents({ ballreset: {} }), 'unknown component "ballreset". Did you mean "BallReset"?'],
  [withComponents({ "mesh-primitive": {} }), 'Did you mean "MeshPrimitive"?'],
  [withComponents({ Goal: { points: "3" } }), "Write 3 without quotes."],
  [withComponents({ Goal: { enabled: "false" } }), "Write false without quotes."],
  [withComponents({ Goal: { center: ["0", "1", "2"] } }), "Write the numbers without quotes."],
  [
    withComponents({ Goal: { points: null } }),
    "points is null, but must be a finite number. Write a value, or leave it out for the default.",
  ],
  [
    withComponents({ Goal: null }),
    "Goal is null, but must be an object. Write {} for the defaults.",
  ],
  [withComponents({ BallReset: { minY: 30 } }), "minY is 30, but must not exceed maxY (20)."],
  [withComponents({ Score: { minScore: 2, maxScore: 1 } }), "must not exceed maxScore (1)"],
  [withComponents({ Score: { scores: { Red: "0" } } }), "without quotes"],
  [{ It: { tags: "ball" } }, 'tags is "ball", but must be a list.'],
  [{ It: { Components: {} } }, 'Did you mean "components"?'],
  [{ It: { Goal: {} } }, 'Goal must be inside "components".'],
  [{ It: null }, 'Entity "It" is null, but must be an object.'],
  [{ Entities: scene }, 'Did you mean "entities"?'],
  [{ entities: [scene.Ball] }, '"entities" must map ids to entities'],
  [[scene.Ball], "A scene is a plain object of entities"],
])("%j is refused", (bad, cause) => {
  expect(refusal(bad).message).toContain(cause);
});

test("what is not ours is skipped, with a warning", () => {
  const { warnings, field } = headless({
    Sun: { components: { DirectionalLight: {}, Bumber: {} } },
    Lamp: { components: { DirectionalLight: {}, MeshPrimitive: { autoCreate: true } } },
  });
  expect(warnings).toEqual([
    'Entity "Lamp", MeshPrimitive: unknown prop "autoCreate", set to true. It is ignored.',
    'Skipped components that playfield does not implement: "DirectionalLight", "Bumber". Did you mean "Bumper"?',
  ]);
  expect(field.position("Lamp")).toEqual([0, 0, 0]);
});

test("text and objects are not taken for each other", () => {
  expect(() => createPlayfield(clean)).toThrow("parseScene()");
  expect(() => parseScene(Buffer.from(clean))).toThrow("as a string");
});

test.each([
  ["size", () => " ".repeat(50_000_001), "limit of 50000000 characters"],
  ["nesting", () => "[".repeat(1_000_000), "limit of 64 levels"],
  [
    "entities",
    () => `{${Array.from({ length: 200_001 }, (_, id) => `"e${id}":{}`).join()}}`,
    "limit of 200000",
  ],
])("a file past the limit on %s is refused", (_limit, text, cause) => {
  expect(refusal(text()).message).toContain(cause);
});
