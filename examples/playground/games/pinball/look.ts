import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { lightUp } from "../../looks/effects.ts";
import type { Look, Props } from "../../looks/look.ts";
import { createLamp, metal, paintFloor, plastic } from "../../looks/paint.ts";
import { attach, createNeonWalls, createWalls, crown, meshOf } from "../../looks/shapes.ts";
import { mirror, tagged } from "../bodies.ts";
import type { Point } from "../game.ts";
import { createPrism } from "../prism.ts";
import { chevron, paintTable } from "./artwork.ts";
import { FLIPPERS } from "./flipper.ts";
import { TOP_MULTIPLIER, type Pinball } from "./game.ts";
import { GUIDES, OUTLINE, PLUNGER, RAILS, SLING, WALLS } from "./layout.ts";

export const pinballLook: Look<Pinball> = {
  view: () => ({ min: [-5.4, -0.7, -11.9], max: [6.5, 0.8, 11.7], direction: () => [0, -1, 0.5] }),
  dress(props) {
    buildCabinet(props);
    const updates = [buildLamps(props), buildPlunger(props)];
    return () => updates.forEach((update) => update());
  },
};

function buildCabinet({ stage, field, effects }: Props<Pinball>): void {
  const { scene } = stage;
  const round = Object.entries(field.scene().entities)
    .filter(([, { components }]) => components?.Bumper && components.MeshPrimitive?.diameter)
    .map(([id]) => meshOf(field, id));
  const pools = round.map(({ position, material }) => ({
    at: [position.x, position.z] as const,
    color: (material as StandardMaterial | null)?.diffuseColor.toHexString() ?? "#ffffff",
  }));
  const sheet = { center: [0.55, -0.2], size: [11.4, 22.8], detail: 80 } as const;
  paintFloor(scene, sheet, (brush) => paintTable(brush, pools));
  for (const bumper of round) {
    crown(stage, bumper);
    lightUp(bumper, 0.45);
  }

  const band = { thickness: WALLS.thickness, bottom: 0, top: 0.55 };
  createNeonWalls(stage, RAILS, { ...band, color: "#29c8ff" });
  createNeonWalls(stage, GUIDES, { ...band, color: "#ff1f78" });
  const plinth = { thickness: 0.5, bottom: -0.9, top: -0.02 };
  createWalls([[...OUTLINE, OUTLINE[0]]], plinth, plastic(scene, "#232752"));

  for (const outline of [SLING.toReversed(), mirror(SLING)]) {
    createPrism("sling", outline, 0.62, scene).material = plastic(scene, "#7a2bd8", 0.2);
    stage.castShadows(createWalls([outline], band, plastic(scene, "#343a6e")));
  }
  for (const id of tagged(field, "sling")) lightUp(meshOf(field, id), 0.45);

  const chrome = metal(scene, "#c4d0f2");
  for (const id of tagged(field, "ball")) {
    meshOf(field, id).material = chrome;
    effects.trail(meshOf(field, id), "#9fe9ff");
    stage.castShadows(meshOf(field, id));
  }
  for (const name of FLIPPERS) {
    const flipper = scene.getMeshByName(name) as Mesh;
    flipper.material = plastic(scene, "#fff3d6", 0.15);
    const pivot = CreateCylinder("pivot", { diameter: 0.28, height: 0.1 }, scene);
    attach(pivot, flipper, 0.62, plastic(scene, "#ff3d9a", 0.5));
    stage.castShadows(flipper);
  }
}

function buildLamps({ stage: { scene }, field, state }: Props<Pinball>): () => void {
  const lamps: (() => void)[] = [];
  const dark = plastic(scene, "#0c0926");
  const blink = (rate: number, phase = 0) => (field.time * rate - phase + 9) % 1 < 0.5;
  function add(center: Point, color: string, sign: string, isLit: () => boolean, radius = 0.36) {
    const size = [2.4 * radius, 2.4 * radius] as const;
    const lamp = createLamp(scene, { center, size, color }, (brush) => {
      brush.circle([0, 0], radius, "#ffffff30");
      brush.circle([0, 0], radius, "#fff", 0.06);
      if (sign) brush.text(sign, [0, 0], (radius * 2.1) / (sign.length + 0.5), "#fff");
      else brush.path(chevron([0, 0], radius / 2), "#fff", 0.09);
    });
    const socket = CreateCylinder("socket", { diameter: 2.2 * radius, height: 0.02 }, scene);
    attach(socket, lamp.mesh, -0.02, dark);
    lamps.push(() => lamp.shine(isLit()));
  }

  for (const id of tagged(field, "lane")) {
    const [x, , z] = field.props(id, "Goal").center;
    add([x, z], "#ffd34d", "×", () => state.lit.includes(id));
  }
  for (const id of tagged(field, "target")) {
    const [x, , z] = field.position(id);
    const isLit = () => (state.live.length > 1 ? blink(2, x / 8) : state.lit.includes(id));
    add([x, z - 1.1], "#6dff8f", id.at(-1)!, isLit, 0.42);
  }
  for (let times = 2; times <= TOP_MULTIPLIER; times++) {
    add([(times - 3.5) * 0.95, -4.2], "#ffd34d", `×${times}`, () => state.multiplier >= times);
  }
  add([0, -6.6], "#29e0ff", "SAVE", () => field.time < state.saveUntil && blink(3), 0.6);

  const [x, , z] = field.props("Warp", "Goal").center;
  for (const step of [0, 1]) {
    add([x, z - 2.2 + step * 0.85], "#ffffff", "", () => blink(1.5, step / 4), 0.3);
  }
  const well = CreateCylinder("well", { diameter: 1.3, height: 0.04, tessellation: 32 }, scene);
  well.position.set(x, 0.02, z);
  well.material = dark;
  const rings = [0, 1, 2].map(() => {
    const ring = CreateTorus("ring", { diameter: 1.3, thickness: 0.07, tessellation: 32 }, scene);
    return attach(ring, well, 0.03, plastic(scene, "#29e0ff", 1));
  });
  return () => {
    for (const lamp of lamps) lamp();
    rings
      .slice(1)
      .forEach((ring, index) => ring.scaling.setAll(1 - ((field.time + index / 2) % 1)));
  };
}

function buildPlunger({ stage: { scene }, state }: Props<Pinball>): () => void {
  const rod = CreateCylinder("plunger", { diameter: 0.42, height: 1 }, scene);
  rod.rotation.x = Math.PI / 2;
  rod.material = plastic(scene, "#ff7a3d");
  return () => {
    const length = 1.5 - 1.1 * state.pull;
    rod.scaling.y = length;
    rod.position.set(PLUNGER[0], 0.3, PLUNGER[1] - 2.1 + length / 2);
    lightUp(rod, 0.2 + 0.8 * state.pull);
  };
}
