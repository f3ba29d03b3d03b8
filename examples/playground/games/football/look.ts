import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Look, Props } from "../../looks/look.ts";
import { paintFloor, paintTexture, plastic, type Brush } from "../../looks/paint.ts";
import { attach, createNeonWalls, createWalls, meshOf } from "../../looks/shapes.ts";
import { arc, box, mirror, type Path } from "../bodies.ts";
import { PLAYERS, type Football } from "./game.ts";
import { BOARD_WALLS, BOARDS, HOLE, LENGTH, MOUTH, NET, WIDTH } from "./layout.ts";
import { buildCrowd, TEAMS } from "./stands.ts";

const CROSSBAR = 2;

export const footballLook: Look<Football> = {
  view: () => ({
    min: [-LENGTH - NET, 0, -WIDTH - 0.7],
    max: [LENGTH + NET, 2, WIDTH + 0.7],
    // On a tall screen the pitch is seen from Blue's end.
    direction: (aspect) => (aspect < 0.9 ? [0.45, -1, 0] : [0, -1, 0.72]),
  }),
  dress(props) {
    const { stage, field, effects } = props;
    buildGround(props);
    dressBall(props);
    const updates = [buildCrowd(props), ...PLAYERS.map((_, index) => dressPlayer(props, index))];
    for (const { side, color } of Object.values(TEAMS)) {
      const boards = side > 0 ? BOARDS : BOARDS.map(mirror);
      const band = { thickness: BOARD_WALLS.thickness, bottom: 0, top: 0.75 };
      createNeonWalls(stage, boards, { ...band, color });
      buildGoal(props, side, color);
    }
    field.bus.on("goal.scored", ({ ownerEntity }) => {
      for (const color of [TEAMS[ownerEntity]?.color ?? "#ffd34d", "#ffffff"]) {
        effects.burst(meshOf(field, "Ball").position, Color3.FromHexString(color), 110);
      }
    });
    return () => updates.forEach((update) => update());
  },
};

function buildGround({ stage: { scene } }: Props<Football>): void {
  const sheet = { center: [0, 0], size: [2 * (LENGTH + NET), 2 * WIDTH], detail: 64 } as const;
  paintFloor(scene, sheet, paintPitch);
  const pit = {
    diameter: 2 * HOLE,
    height: 3,
    sideOrientation: Mesh.BACKSIDE,
    cap: Mesh.CAP_START,
  };
  const shaft = CreateCylinder("shaft", pit, scene);
  shaft.position.y = -1.5;
  shaft.material = plastic(scene, "#0b0618");
  const rim = { diameter: 2 * HOLE + 0.1, thickness: 0.13, tessellation: 40 };
  attach(CreateTorus("rim", rim, scene), shaft, 1.5, plastic(scene, "#ffc23d", 0.9));
}

function paintPitch(brush: Brush): void {
  const chalk = "#eafff3d0";
  const end: Path = [...BOARDS[0].toReversed(), ...BOARDS[1]];
  for (const { side } of Object.values(TEAMS)) {
    brush.path(box(side * (LENGTH - 1), -MOUTH, side * (LENGTH + NET), MOUTH), "#0c3f31");
  }
  brush.within([...end, ...mirror(end).toReversed()], () => {
    brush.wash("#13804f");
    for (let x = -LENGTH; x < LENGTH; x += 4) brush.path(box(x, -WIDTH, x + 2, WIDTH), "#18935a");
    brush.pool([0, 0], 13, "#b6ff9a38");
    for (const { side, color } of Object.values(TEAMS)) {
      const own = (path: Path) => (side > 0 ? path : mirror(path));
      brush.pool([side * LENGTH, 0], 6.5, `${color}70`);
      brush.path(own(box(LENGTH, -4.2, LENGTH - 3.6, 4.2)), chalk, 0.1);
      brush.path(own(box(LENGTH - 0.05, -4.2, LENGTH + 1, 4.2)), chalk, 0.1);
      brush.path(
        own([
          [LENGTH - 3.6, -4.2],
          [LENGTH, -4.2],
        ]),
        chalk,
        0.1,
      );
      brush.path(own(arc([LENGTH - 2.5, 0], 2.2, 120, 240)), chalk, 0.1);
      brush.circle([side * (LENGTH - 2.5), 0], 0.13, chalk);
    }
    brush.path(
      [
        [0, -WIDTH],
        [0, WIDTH],
      ],
      chalk,
      0.1,
    );
    brush.circle([0, 0], 3, chalk, 0.1);
    brush.pool([0, 0], 2.7, "#04120cff");
  });
  brush.context.globalCompositeOperation = "destination-out";
  brush.circle([0, 0], HOLE, "#000");
}

function buildGoal({ stage }: Props<Football>, side: number, color: string): void {
  const [front, back] = [side * LENGTH, side * (LENGTH + NET)];
  const frame = plastic(stage.scene, "#ffffff", 0.3);
  const bar = { thickness: 0.24, bottom: CROSSBAR - 0.2, top: CROSSBAR };
  const posts: Path[] = [[[front, -MOUTH]], [[front, MOUTH]]];
  stage.castShadows(
    createWalls(posts, { ...bar, thickness: 0.32, bottom: 0 }, frame),
    createWalls([posts.flat()], bar, frame),
  );

  const cord = plastic(stage.scene, color, 0.6);
  const weave = (paths: Path[], bottom: number, top = bottom + 0.03) =>
    createWalls(paths, { thickness: 0.035, bottom, top }, cord);
  const spread = (from: number, to: number, gaps: number) =>
    Array.from({ length: gaps + 1 }, (_, index) => from + ((to - from) * index) / gaps);
  const [across, deep] = [spread(-MOUTH, MOUTH, 12), spread(front, back, 4)];
  const roof = [
    ...across.map((z): Path => [
      [front, z],
      [back, z],
    ]),
    ...deep.map((x): Path => [
      [x, -MOUTH],
      [x, MOUTH],
    ]),
  ];
  const hanging = roof.flat().filter(([x, z]) => x !== front || Math.abs(z) === MOUTH);
  const sides: Path = [
    [front, -MOUTH],
    [back, -MOUTH],
    [back, MOUTH],
    [front, MOUTH],
  ];
  Mesh.MergeMeshes([
    weave(roof, CROSSBAR - 0.1),
    weave(
      hanging.map((knot) => [knot]),
      0,
      CROSSBAR - 0.1,
    ),
    ...spread(0, CROSSBAR - 0.5, 3).map((y) => weave([sides], y)),
  ]);
}

function dressBall({ stage, field, effects }: Props<Football>): void {
  const leather = plastic(stage.scene, "#ffffff", 0.12);
  const sheet = { center: [0, 0], size: [4, 2], detail: 64 } as const;
  leather.diffuseTexture = paintTexture(stage.scene, sheet, (brush) => {
    brush.wash("#fff");
    for (let patch = 0; patch <= 10; patch++) {
      brush.circle([patch * 0.4 - 2, patch % 2 ? 0.3 : -0.3], 0.2, "#161a2e");
    }
    for (const pole of [-1, 1]) brush.path(box(-2, pole * 0.8, 2, pole), "#161a2e");
  });
  meshOf(field, "Ball").material = leather;
  effects.trail(meshOf(field, "Ball"), "#fff6c8");
  stage.castShadows(meshOf(field, "Ball"));
}

/** A round head that watches the ball, spins when dazed and hops for joy; and a ring for each kick. */
function dressPlayer({ stage, field, state }: Props<Football>, index: number): () => void {
  const { scene } = stage;
  const { id, team } = PLAYERS[index];
  const body = meshOf(field, id);
  const size = 2 * body.getBoundingInfo().boundingBox.extendSize.x;
  const ball = (diameter: number) => CreateSphere("part", { diameter, segments: 12 }, scene);
  const head = attach(ball(size), body, 0.5, body.material ?? plastic(scene, TEAMS[team].color));
  const [white, black] = [plastic(scene, "#ffffff", 0.1), plastic(scene, "#10122a")];
  for (const side of [-1, 1]) {
    const eye = attach(ball(size * 0.4), head, size * 0.3, white);
    eye.position.addInPlaceFromFloats(side * size * 0.19, 0, size * 0.26);
    attach(ball(size * 0.22), eye, size * 0.07, black).position.z = size * 0.1;
  }
  const hoop = { diameter: size + 0.15, thickness: 0.12, tessellation: 28 };
  const ring = attach(
    CreateTorus("ring", hoop, scene),
    body,
    -0.45,
    plastic(scene, TEAMS[team].color, 1),
  );
  stage.castShadows(body, head);

  return () => {
    const { time } = field;
    const { x, z } = meshOf(field, "Ball").position.subtract(body.position);
    head.rotation.y = time < state.dazedUntil[index] ? time * 22 : Math.atan2(x, z);
    head.position.y = 0.5 + (state.scorer === team ? 0.7 * Math.abs(Math.sin(time * 9)) : 0);
    const wave = (time - state.kickedAt[index]) / 0.25;
    ring.scaling = Vector3.One().scale(wave < 1 ? 1 + 1.2 * wave : 1);
  };
}
