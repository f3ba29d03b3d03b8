import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { lightUp } from "../../looks/effects.ts";
import type { Look, Props } from "../../looks/look.ts";
import { createLamp, metal, paintFloor, plastic, type Brush } from "../../looks/paint.ts";
import { createNeonWalls, createWalls, crown, meshOf } from "../../looks/shapes.ts";
import { arc, box, standing, tagged, type Path } from "../bodies.ts";
import type { Point } from "../game.ts";
import { BALL_MODEL, CUP_FILLS_AT, HOT_BONUS, pinsAround, type Pachinko } from "./game.ts";
import { BALLS, CUP, DIVIDERS, FRAME, SIDE, slotOf, SPOUT, WALLS } from "./layout.ts";

const [FOOT, SHELF, TOP] = [-0.4, 15.6, 17.9];
const HEART: Point = [0, 6.7];
/** How far the back of the board is behind the balls' middles. */
const DEPTH = 0.22;

export const pachinkoLook: Look<Pachinko> = {
  view: () => ({
    min: [-SIDE - 0.7, FOOT - 0.8, -0.3],
    max: [SIDE + 0.7, TOP + 0.8, 0.3],
    direction: () => [0, -0.1, 1],
    upright: true,
  }),
  dress(props) {
    const { stage, field, state } = props;
    const { scene } = stage;
    // The board is built lying down, and this stands it up.
    const board = new TransformNode("board", scene);
    board.rotationQuaternion = standing();
    board.position.z = DEPTH;
    const sheet = { center: [0, 8.75], size: [14, 19], detail: 80 } as const;
    const band = { thickness: WALLS.thickness, bottom: 0, top: 2 * DEPTH };
    const edge = box(-SIDE - 0.55, FOOT - 0.15, SIDE + 0.55, TOP + 0.15);
    const shelf: Path = [
      [-SIDE, SHELF],
      [SIDE, SHELF],
    ];
    const pins = pinsAround(field);
    const parts = [
      paintFloor(scene, sheet, paintBoard),
      createNeonWalls(stage, [[...edge, edge[0]]], { ...band, thickness: 0.24, color: "#ff2238" }),
      createNeonWalls(stage, [...FRAME, ...DIVIDERS, shelf], { ...band, color: "#e08a1e" }),
      createWalls([CUP], band, plastic(scene, "#ffffff", 0.7)),
      createWalls(
        pins.paths,
        { ...band, thickness: pins.thickness },
        plastic(scene, "#ffcf6b", 0.25),
      ),
    ];
    for (const part of parts) part.parent = board;
    stage.castShadows(parts.at(-1)!);

    for (const id of tagged(field, "chime")) {
      crown(stage, meshOf(field, id));
      lightUp(meshOf(field, id), 0.5);
    }
    scene.getMeshByName(BALL_MODEL)!.material = metal(scene, "#e8eeff");
    const spout = CreateCylinder(
      "spout",
      { diameterTop: 1, diameterBottom: 0.4, height: 0.7 },
      scene,
    );
    spout.material = plastic(scene, "#3fe6d2", 0.7);
    const shine = buildLamps(props, board);
    return () => {
      spout.position.set(state.spout, SPOUT + 0.45, -0.1);
      shine();
    };
  },
};

/** Rays round the cup, over a night sea of overlapping waves. */
function paintBoard(brush: Brush): void {
  brush.path(box(-SIDE - 0.55, FOOT - 0.15, SIDE + 0.55, TOP + 0.15), "#2a0c22");
  brush.path(box(-SIDE, SHELF, SIDE, TOP), "#0c0a1e");
  for (let slot = 0; slot < BALLS; slot++) brush.circle(slotOf(slot), 0.07, "#3a3160");
  brush.within(box(-SIDE, FOOT, SIDE, SHELF), () => {
    brush.wash(brush.fade(SHELF, 2, "#1a0d38", "#47113f", "#7c1738"));
    for (let angle = 0; angle < 360; angle += 20) {
      brush.path([HEART, ...arc(HEART, 14, angle - 5, angle + 5)], "#ff6a4d1c");
    }
    brush.pool(HEART, 6, "#ff5a3c70");
    brush.circle(HEART, 1.65, "#2a0c22");
    brush.circle(HEART, 1.65, "#ffb547", 0.05);
    brush.circle(HEART, 1.08, brush.fade(7.8, 5.6, "#ff7a3d", "#d81e4a"));
    for (let row = 0; row < 6; row++) {
      for (let column = -4; column <= 4; column++) {
        const center: Point = [(column + (row % 2) / 2) * 1.8, 3.1 - row * 0.45];
        brush.circle(center, 0.9, "#111a4a");
        for (const radius of [0.88, 0.64, 0.4]) brush.circle(center, radius, "#3a62c880", 0.045);
      }
    }
    brush.path(box(-SIDE, FOOT, SIDE, 1.5), "#0a0c26");
  });
}

function buildLamps({ stage, field, state }: Props<Pachinko>, board: TransformNode): () => void {
  const lamps: (() => void)[] = [];
  function add(
    place: Parameters<typeof createLamp>[1],
    level: () => number | boolean,
    draw: (brush: Brush) => void,
  ) {
    const lamp = createLamp(stage.scene, place, draw);
    lamp.mesh.parent = board;
    lamps.push(() => lamp.shine(level()));
    return lamp.mesh;
  }

  const hot = add(
    { center: [0, 1.3], size: [1.66, 3.4], color: "#3fe6d2" },
    () => 0.8,
    (brush) => {
      brush.wash(brush.fade(1.7, -1.7, "#ffffff00", "#ffffff30", "#ffffff70"));
      brush.text(`+${HOT_BONUS}`, [0, -0.2], 0.6, "#fff");
    },
  );
  for (const id of tagged(field, "pocket")) {
    const { center, points } = field.props(id, "Goal");
    const isFull = () => field.actor(id, "Goal").getSnapshot().value !== "idle";
    const place = { center: [center[0], 0.25], size: [1.6, 1], color: "#ffd98a" } as const;
    add(
      place,
      () => (isFull() ? 1 : 0.5),
      (brush) => brush.text(`${points}`, [0, 0], 0.72, "#fff"),
    );
  }

  const isFever = () => state.fever > 0 || state.falling.length > BALLS / 3;
  const bulb = (center: Point, color: string, isLit: () => boolean) =>
    add({ center, size: [0.3, 0.3], color }, isLit, (brush) => brush.circle([0, 0], 0.13, "#fff"));
  for (let index = 0; index < CUP_FILLS_AT; index++) {
    const angle = (2 * Math.PI * (index + 0.5)) / CUP_FILLS_AT;
    const at: Point = [1.35 * Math.sin(angle), HEART[1] + 1.35 * Math.cos(angle)];
    bulb(at, "#fff6c8", () =>
      isFever() ? (field.time * 12 + index) % 3 < 1.5 : index < state.cup,
    );
  }
  // Three strings of bulbs, lit in turn, seem to run down the sides.
  for (const string of [0, 1, 2]) {
    const isLit = () => Math.floor(field.time * (isFever() ? 14 : 3)) % 3 === string;
    const bulbs = Array.from({ length: 10 }, (_, index) => TOP - 0.4 - (3 * index + string) * 0.6);
    const paths = bulbs.flatMap((y): Path[] => [[[-SIDE - 0.26, y]], [[SIDE + 0.26, y]]]);
    const band = { thickness: 0.17, bottom: 0, top: 0.4 };
    const mesh = createWalls(paths, band, plastic(stage.scene, "#b8862e"));
    mesh.parent = board;
    lamps.push(() => lightUp(mesh, isLit() ? 1.4 : 0));
  }
  return () => {
    if (state.hot) hot.position.x = field.props(state.hot, "Goal").center[0];
    for (const lamp of lamps) lamp();
  };
}
