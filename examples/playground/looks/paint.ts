// Textures are painted on canvases, so the playground loads no images.
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Path } from "../games/bodies.ts";
import type { Point } from "../games/game.ts";

type Paint = string | CanvasGradient;

/** Draws in a board's own units, with its second axis up. */
export class Brush {
  readonly context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
    context.lineJoin = context.lineCap = "round";
  }

  /** Covers all that is not clipped. */
  wash(paint: Paint): void {
    this.context.fillStyle = paint;
    this.context.fillRect(-100, -100, 200, 200);
  }

  /** Fills a shape, or with a `width`, draws its line. */
  path(path: Path, paint: Paint, width?: number): void {
    this.trace(path);
    this.finish(paint, width);
  }

  circle([x, y]: Point, radius: number, paint: Paint, width?: number): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.finish(paint, width);
  }

  /** A pool of light in a `#rrggbbaa` colour, which fades to nothing at its edge. */
  pool([x, y]: Point, radius: number, color: string): void {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, color);
    gradient.addColorStop(1, `${color.slice(0, 7)}00`);
    this.circle([x, y], radius, gradient);
  }

  /** Colours spread evenly from one height to another. */
  fade(from: number, to: number, ...colors: string[]): CanvasGradient {
    const gradient = this.context.createLinearGradient(0, from, 0, to);
    colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
    return gradient;
  }

  text(words: string, [x, y]: Point, size: number, color: string): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.scale(size / 100, -size / 100);
    context.font = `italic 900 100px ${getComputedStyle(document.body).fontFamily}`;
    context.textAlign = "center";
    context.fillStyle = color;
    context.fillText(words, -3, 35);
    context.restore();
  }

  /** Paints only inside an outline. */
  within(outline: Path, draw: () => void): void {
    this.context.save();
    this.trace(outline);
    this.context.clip();
    draw();
    this.context.restore();
  }

  private trace(path: Path): void {
    this.context.beginPath();
    for (const [x, y] of path) this.context.lineTo(x, y);
  }

  private finish(paint: Paint, width: number | undefined): void {
    this.context.fillStyle = this.context.strokeStyle = paint;
    if (width === undefined) return this.context.fill();
    this.context.lineWidth = width;
    this.context.stroke();
  }
}

export interface Sheet {
  center: Point;
  size: Point;
  /** Pixels to a unit. */
  detail: number;
}

export function paintTexture(scene: Scene, sheet: Sheet, draw: (brush: Brush) => void): Texture {
  const { center, size, detail } = sheet;
  const [width, height] = size.map((side) => Math.round(side * detail));
  const texture = new DynamicTexture("painting", { width, height }, scene, true);
  const context = texture.getContext() as CanvasRenderingContext2D;
  context.setTransform(detail, 0, 0, -detail, width / 2, height / 2);
  context.translate(-center[0], -center[1]);
  draw(new Brush(context));
  texture.anisotropicFilteringLevel = 1;
  texture.update();
  return texture;
}

function createSheet(scene: Scene, { center, size }: Sheet, material: StandardMaterial): Mesh {
  const mesh = CreateGround("sheet", { width: size[0], height: size[1] }, scene);
  mesh.position.set(center[0], 0, center[1]);
  mesh.material = material;
  return mesh;
}

/** A painted floor that takes shadows. What is left unpainted is cut out. */
export function paintFloor(scene: Scene, sheet: Sheet, draw: (brush: Brush) => void): Mesh {
  const material = new StandardMaterial("floor", scene);
  material.diffuseTexture = paintTexture(scene, sheet, draw);
  material.diffuseTexture.hasAlpha = true;
  material.specularColor = Color3.Black();
  const floor = createSheet(scene, sheet, material);
  floor.receiveShadows = true;
  return floor;
}

/** A shape painted in white, which shines in a colour as brightly as it is told to, from 0 to 1. */
export function createLamp(
  scene: Scene,
  { color, ...place }: Omit<Sheet, "detail"> & { color: string },
  draw: (brush: Brush) => void,
): { mesh: Mesh; shine(level: number | boolean): void } {
  const material = new StandardMaterial("lamp", scene);
  material.disableLighting = true;
  material.opacityTexture = paintTexture(scene, { ...place, center: [0, 0], detail: 96 }, draw);
  material.emissiveColor = Color3.FromHexString(color);
  const mesh = createSheet(scene, { ...place, detail: 96 }, material);
  mesh.position.y = 0.02;
  return { mesh, shine: (level) => void (material.alpha = 0.3 + 0.69 * Number(level)) };
}

export function plastic(scene: Scene, color: string, glow = 0): StandardMaterial {
  const material = new StandardMaterial("plastic", scene);
  material.diffuseColor = Color3.FromHexString(color);
  material.emissiveColor = material.diffuseColor.scale(glow);
  material.specularColor.setAll(0.35);
  return material;
}

/** Polished metal: it shows a painted room, wrapped round it as the camera sees it. */
export function metal(scene: Scene, tint: string): StandardMaterial {
  const material = plastic(scene, "#000000");
  material.reflectionTexture = paintTexture(
    scene,
    { center: [0, 0], size: [2, 2], detail: 64 },
    (brush) => {
      brush.wash(brush.fade(1, -1, "#ffffff", tint, tint, tint, "#6b6f9c", tint));
      brush.pool([-0.35, 0.4], 0.55, "#ffffffff");
    },
  );
  material.reflectionTexture.coordinatesMode = Texture.SPHERICAL_MODE;
  return material;
}
