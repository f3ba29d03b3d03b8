import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Props } from "../../looks/look.ts";
import { plastic } from "../../looks/paint.ts";
import { createWalls } from "../../looks/shapes.ts";
import type { Football } from "./game.ts";
import { WIDTH } from "./layout.ts";

/** Each team's own end of the pitch, and its colour. */
export const TEAMS: Record<string, { side: number; color: string }> = {
  Blue: { side: -1, color: "#1f8fff" },
  Red: { side: 1, color: "#ff3030" },
};

const [TIERS, SEATS] = [3, 26];

/** Fans along both touchlines, who sway, and leap when their team scores. */
export function buildCrowd({ stage: { scene }, field, state }: Props<Football>): () => void {
  const concrete = plastic(scene, "#1c2145");
  const fans = [-1, 1].flatMap((stand) =>
    Array.from({ length: TIERS }, (_, tier) => {
      const [y, z] = [0.15 + tier * 0.4, stand * (WIDTH + 1.3 + tier * 0.9)];
      createWalls(
        [
          [
            [-10.2, z],
            [10.2, z],
          ],
        ],
        { thickness: 0.9, bottom: -0.4, top: y },
        concrete,
      );
      return Array.from({ length: SEATS }, (_, seat) => {
        const x = (seat - (SEATS - 1) / 2) * 0.78 + (Math.random() - 0.5) * 0.2;
        return { x, y, z, team: x < 0 ? "Blue" : "Red", mood: Math.random() };
      });
    }).flat(),
  );
  const mesh = CreateSphere("fans", { diameter: 0.55, diameterY: 0.72, segments: 4 }, scene);
  mesh.material = plastic(scene, "#ffffff");
  mesh.alwaysSelectAsActiveMesh = true;
  const colors = fans.flatMap(({ team, mood }) => {
    const shirt = Color3.FromHexString(mood > 0.88 ? "#e8ecff" : TEAMS[team].color);
    return [...shirt.scale(0.45 + 0.5 * mood).asArray(), 1];
  });
  const matrices = new Float32Array(16 * fans.length);
  mesh.thinInstanceSetBuffer("matrix", matrices, 16, false);
  mesh.thinInstanceSetBuffer("color", new Float32Array(colors), 4);

  return () => {
    fans.forEach(({ x, y, z, team, mood }, index) => {
      const [height, rate] = state.scorer === team ? [0.8, 8] : [0.1, 2.5];
      const hop = height * Math.abs(Math.sin(field.time * rate + mood * 40));
      Matrix.Translation(x, y + 0.3 + hop, z).copyToArray(matrices, 16 * index);
    });
    mesh.thinInstanceBufferUpdated("matrix");
  };
}
