import { Ray } from "@babylonjs/core/Culling/ray.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { defineMechanic } from "playfield";
import { showOverlay } from "playfield/babylon";
import { NEVER } from "rxjs";
import { describe, expect, test } from "vitest";
import { assign, createMachine } from "xstate";
import { engineOf } from "../../src/bridge/engine.ts";
import { ball, bumper, net, score } from "../support/entities.ts";
import { headless, onStage, stageFor } from "../support/game.ts";

const COLORS = {
  "0.2,1,0.5": "green",
  "1,0.9,0.1": "yellow",
  "1,0.3,0.6": "pink",
  "0.55,0.55,0.55": "grey",
};

const rounded = (values) => Array.from(values, (value) => Math.round(value * 1000) / 1000 + 0);

/** Reads back from Babylon's buffers what is on the screen. */
function strokesIn(mesh) {
  if (!mesh.isEnabled()) return [];
  const matrices = mesh._thinInstanceDataStorage.matrixData;
  const colors = mesh._userThinInstanceBuffersStorage.data.instanceColor;
  return Array.from({ length: mesh.thinInstanceCount }, (_, slot) => {
    const [u, v, at] = [0, 4, 12].map((row) =>
      rounded(matrices.subarray(slot * 16 + row, slot * 16 + row + 3)),
    );
    const [red, green, blue, alpha] = rounded(colors.subarray(slot * 4, slot * 4 + 4));
    const color = COLORS[[red, green, blue].join()];
    return { at, u, v, size: Math.hypot(...u), color, isFaint: alpha < 1 };
  }).filter(({ size }) => size > 0);
}

function overlaid(scene, options = {}) {
  const stage = stageFor();
  const game = onStage(stage, scene, { frames: NEVER, ...options });
  const hide = showOverlay(game.field);
  const [layer] = stage.engine._virtualScenes;
  const drawn = (name) => () => {
    stage.render();
    return strokesIn(layer.getMeshByName(name));
  };
  const [lines, circles] = [drawn("line"), drawn("circle")];
  const colors = () => [...new Set([...lines(), ...circles()].map(({ color }) => color))];
  return { ...game, game, stage, hide, layer, lines, circles, colors };
}

/** Each line as its two ends. */
const endsOf = (lines) => lines.map(({ at, u }) => [at, rounded(at.map((v, i) => v + u[i]))]);
const cornersOf = (lines) => new Set(endsOf(lines).flat().map(String));
const cornersOfBox = (xs, ys, zs) =>
  new Set(xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => `${x},${y},${z}`))));

const farBall = ball([0, 1, -9]);

describe("shapes", () => {
  test("a goal is the twelve edges of its box", () => {
    const lines = overlaid({ Ball: farBall, Net: net() }).lines();
    expect(new Set(endsOf(lines).map(String)).size).toBe(12);
    expect(cornersOf(lines)).toEqual(cornersOfBox([-2, 2], [-0.5, 2.5], [7.5, 8.5]));
  });

  test("a bumper is a hit ring and a faint release ring, even before the first step", () => {
    const { circles, lines } = overlaid({
      Ball: farBall,
      Post: bumper([3, 1, 2], { hitRadius: 1, releaseRadius: 2 }),
    });
    expect(circles()).toMatchObject([
      { at: [3, 1, 2], u: [2, 0, 0], v: [0, 0, 2], isFaint: true },
      { at: [3, 1, 2], u: [1, 0, 0], v: [0, 0, 1], isFaint: false },
    ]);
    expect(lines()).toEqual([]);
  });

  test("an upright bumper with a height is a drum across its plane", () => {
    const { circles, lines } = overlaid({
      Ball: farBall,
      Peg: bumper([3, 1, 2], { hitRadius: 1, plane: "xy", height: 4 }),
    });
    const solid = ({ isFaint }) => !isFaint;
    expect(circles().filter(solid)).toMatchObject([
      { at: [3, 1, 0], u: [1, 0, 0], v: [0, 1, 0] },
      { at: [3, 1, 4], u: [1, 0, 0], v: [0, 1, 0] },
    ]);
    expect(endsOf(lines().filter(solid))).toContainEqual([
      [4, 1, 0],
      [4, 1, 4],
    ]);
  });

  test("a ball reset is its bounds, its hole and its spawn points", () => {
    const BallReset = {
      boundaryX: 10,
      boundaryZ: 12,
      minY: -3,
      maxY: 9,
      defaultPosition: [5, 2, 0],
      centerHoleRadius: 1,
      centerHoleMaxY: 0.5,
      edgeSpawnRadius: 6,
      resetY: 2,
    };
    const { circles, lines } = overlaid({ Ball: ball([5, 2, 0], { BallReset }) });
    expect(circles()).toMatchObject([
      { at: [0, 0.5, 0], size: 1 },
      { at: [0, 2, 0], size: 6 },
    ]);
    const [bounds, hole, cross] = [lines().slice(0, 12), lines().slice(12, 16), lines().slice(16)];
    expect(cornersOf(bounds)).toEqual(cornersOfBox([-10, 10], [-3, 9], [-12, 12]));
    expect(hole.map(({ u }) => u)).toEqual(Array.from({ length: 4 }, () => [0, -1, 0]));
    expect(cornersOf(cross)).toContain("5,2.4,0");
  });

  test("a scene without zones draws nothing", () => {
    const { layer, stage } = overlaid({ Board: score() });
    stage.render();
    expect(layer.getActiveMeshes().length).toBe(0);
  });
});

describe("a game's own mechanic", () => {
  const dome = (more = {}) =>
    defineMechanic({
      name: "Dome",
      props: {},
      events: {},
      machine: createMachine({
        context: ({ input }) => input,
        on: { tune: { actions: assign(({ event }) => ({ props: event.props })) } },
        type: "parallel",
        states: {
          power: {},
          door: { initial: "open", states: { shut: {}, open: { on: { "ball.entered": "shut" } } } },
        },
      }),
      zones: () => [
        { name: "dome", shape: { kind: "sphere", center: [0, 0, 5], radius: 2 }, ballTag: "ball" },
      ],
      ...more,
    });
  const scene = { Ball: farBall, Roof: { components: { Dome: {} } } };

  test("is drawn from its zones, and coloured by its states", () => {
    const { circles, colors, game } = overlaid(scene, { mechanics: [dome()] });
    expect(circles()).toMatchObject(Array.from({ length: 3 }, () => ({ at: [0, 0, 5], size: 2 })));
    expect(colors()).toEqual(["green"]);
    game.visit("Ball", [0, 0, 5]);
    expect(colors()).toEqual(["yellow"]);
  });

  test("whose markers throw is reported once, and the rest is drawn", () => {
    const markers = () => JSON.parse("{");
    const { lines, errors } = overlaid(
      { ...scene, Net: net() },
      { mechanics: [dome({ markers })] },
    );
    expect([lines().length, lines().length]).toEqual([12, 12]);
    expect(errors.splice(0)).toEqual([expect.any(SyntaxError)]);
  });
});

describe("colours", () => {
  test("follow a goal through its states, and a restore", () => {
    const { field, colors, game } = overlaid({ Ball: farBall, Net: net({ cooldown: 1 }) });
    expect(colors()).toEqual(["green"]);
    game.visit("Ball", [0, 1, 8]);
    expect(colors()).toEqual(["yellow"]);
    game.visit("Ball", [0, 1, 6]);
    expect(colors()).toEqual(["pink"]);
    const cooling = field.snapshot();
    game.steps(60);
    expect(colors()).toEqual(["green"]);
    field.restore(cooling);
    expect(colors()).toEqual(["pink"]);
  });

  test("give a queued ball reset yellow and its cooldown pink", () => {
    const { field, colors, game } = overlaid({ Ball: ball([5, 2, 0], { BallReset: {} }) });
    field.bus.emit("ballReset.request", { entityId: "Ball" });
    expect(colors()).toEqual(["yellow"]);
    game.steps();
    expect(colors()).toEqual(["pink"]);
  });

  test("are grey while a mechanic is switched off", () => {
    const { field, colors } = overlaid({ Ball: farBall, Net: net({ enabled: false }) });
    expect(colors()).toEqual(["grey"]);
    field.tune("Net", "Goal", { enabled: true });
    expect(colors()).toEqual(["green"]);
  });
});

describe("live edits", () => {
  const rings = (circles) => circles().filter(({ isFaint }) => !isFaint);

  test("tune, add, remove and restore show in the next frame", () => {
    const { field, circles } = overlaid({ Ball: farBall, A: bumper([1, 0, 0], { hitRadius: 1 }) });
    const start = field.snapshot();
    field.tune("A", "Bumper", { hitRadius: 0.5 });
    expect(rings(circles)).toMatchObject([{ size: 0.5 }]);
    field.add("B", bumper([2, 0, 0]));
    field.remove("A");
    expect(rings(circles)).toMatchObject([{ at: [2, 0, 0] }]);
    field.add("C", bumper([3, 0, 0]));
    expect(rings(circles)).toMatchObject([{ at: [2, 0, 0] }, { at: [3, 0, 0] }]);
    field.restore(start);
    expect(rings(circles)).toMatchObject([{ at: [1, 0, 0], size: 1 }]);
    field.remove("A");
    expect(circles()).toEqual([]);
  });

  test("rings follow their mesh, and are gone while it is missing or disabled", () => {
    const { stage, circles, game } = overlaid({
      Ball: farBall,
      Post: { components: { Bumper: {} } },
    });
    const afterStep = () => {
      stage.render();
      game.steps();
      return rings(circles).map(({ at }) => at);
    };
    expect(afterStep()).toEqual([]);
    const post = CreateBox("Post", {}, stage.scene);
    expect(afterStep()).toEqual([[0, 0, 0]]);
    post.position.set(4, 0, 1);
    expect(afterStep()).toEqual([[4, 0, 1]]);
    post.setEnabled(false);
    expect(afterStep()).toEqual([]);
  });
});

describe("the game", () => {
  test("cannot pick the overlay, or bind an entity to it", () => {
    const { field, stage, layer } = overlaid({ Net: net({ ballEntity: "line" }) });
    stage.render();
    expect(layer.meshes.map(({ name }) => name)).toContain("line");
    expect(field.handle("line")).toBeUndefined();
    expect([stage.scene.meshes, stage.scene.materials]).toEqual([[], []]);
    const alongAnEdge = new Ray(new Vector3(-2, -0.5, 0), new Vector3(0, 0, 1));
    expect(stage.scene.pickWithRay(alongAnEdge).hit).toBe(false);
  });

  test("gets two meshes and no actor for 3,000 bumpers", () => {
    const pegs = Array.from({ length: 3000 }, (_, n) => [`Peg${n}`, bumper([n, 0, 0])]);
    const { field, layer, circles } = overlaid({ Ball: farBall, ...Object.fromEntries(pegs) });
    expect(circles()).toHaveLength(6000);
    expect(layer.meshes).toHaveLength(2);
    const bumpers = engineOf(field, "test").world.instances.get("Bumper");
    expect([...bumpers].filter(({ actor }) => actor)).toEqual([]);
  });

  test.for([
    ["the returned function", ({ hide }) => hide()],
    ["disposing the playfield", ({ field }) => field.dispose()],
    ["disposing the Babylon scene", ({ stage }) => stage.scene.dispose()],
  ])("loses the overlay by %s", ([, end]) => {
    const game = overlaid({ Ball: farBall, Net: net() });
    game.stage.render();
    end(game);
    game.hide();
    expect(game.layer.isDisposed).toBe(true);
    expect(game.stage.engine._virtualScenes).toEqual([]);
    expect(game.stage.scene.onAfterRenderCameraObservable.hasObservers()).toBe(false);
  });

  test("is told when its playfield has no Babylon scene", () => {
    expect(() => showOverlay(headless({}).field)).toThrow("made by attachPlayfield()");
  });
});
