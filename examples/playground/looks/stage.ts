import "@babylonjs/core/Culling/ray.js";
import "@babylonjs/core/Layers/effectLayerSceneComponent.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { GlowLayer } from "@babylonjs/core/Layers/glowLayer.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Plane } from "@babylonjs/core/Maths/math.plane.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Vec3 } from "playfield";
import type { Point } from "../games/game.ts";

/** The page's own background, so that the canvas has no edge. */
const BACKGROUND = "#090b16";
const FIELD_OF_VIEW = 0.62;

/** What the camera must keep in sight, and from where. */
export interface View {
  min: Vec3;
  max: Vec3;
  /** The way the camera looks, on a canvas of this width over height. */
  direction(aspect: number): Vec3;
  /** Whether the board stands in the xy plane. Otherwise it lies in xz. */
  upright?: boolean;
}

/** A camera that fits a view to any canvas, with lights, shadows and glow. */
export class Stage {
  readonly scene: Scene;
  readonly view: View;
  private readonly camera: TargetCamera;
  private readonly shadows: ShadowGenerator;
  private readonly glow: GlowLayer;

  constructor(scene: Scene, view: View) {
    this.scene = scene;
    this.view = view;
    scene.clearColor = Color4.FromHexString(BACKGROUND);
    // The page reads the pointer itself.
    scene.detachControl();
    this.camera = new TargetCamera("camera", Vector3.Zero(), scene);
    this.camera.fov = FIELD_OF_VIEW;

    const up = view.upright ? new Vector3(0, 0.4, -1) : Vector3.Up();
    const sky = new HemisphericLight("sky", up, scene);
    sky.intensity = 0.6;
    sky.groundColor = new Color3(0.2, 0.18, 0.35);
    sky.specular = Color3.Black();
    const slant = view.upright ? new Vector3(0.35, -0.5, 1) : new Vector3(0.5, -1, -0.3);
    const sun = new DirectionalLight("sun", slant.normalize(), scene);
    sun.intensity = 0.6;
    sun.position = slant.scale(-40);
    sun.autoCalcShadowZBounds = true;
    this.shadows = new ShadowGenerator(1024, sun);
    this.shadows.usePercentageCloserFiltering = true;
    this.shadows.filteringQuality = ShadowGenerator.QUALITY_LOW;
    this.shadows.bias = 0.004;
    this.glow = new GlowLayer("glow", scene, { blurKernelSize: 40, mainTextureRatio: 0.4 });
    this.glow.intensity = 0.75;
  }

  castShadows(...meshes: Mesh[]): void {
    for (const mesh of meshes) this.shadows.addShadowCaster(mesh, false);
  }

  /** Keeps a mesh that shines from having a halo. */
  keepSharp(mesh: Mesh): void {
    this.glow.addExcludedMesh(mesh);
  }

  render(): void {
    this.frame();
    // Without animations, and so without physics: only the table moves time on.
    this.scene.render(true, true);
  }

  /** The spot on the board under a pixel of the canvas. */
  pointAt(x: number, y: number): Point {
    const ray = this.scene.createPickingRay(x, y, null, this.camera);
    const board = this.view.upright ? new Plane(0, 0, 1, 0) : new Plane(0, 1, 0, 0);
    const spot = ray.origin.add(ray.direction.scale(ray.intersectsPlane(board) ?? 0));
    return [spot.x, this.view.upright ? spot.y : spot.z];
  }

  /** Where a point shows, as fractions of the canvas from its top left. */
  project(point: Vector3): Point {
    const { x, y } = Vector3.TransformCoordinates(point, this.scene.getTransformMatrix());
    return [(1 + x) / 2, (1 - y) / 2];
  }

  /** The direction on the board that is up on the screen. */
  get up(): Point {
    const [x, , z] = this.view.direction(this.aspect);
    return [x / Math.hypot(x, z), z / Math.hypot(x, z)];
  }

  private get aspect(): number {
    return this.scene.getEngine().getAspectRatio(this.camera);
  }

  /** Puts the camera as close as it can be with all eight corners of the view in sight. */
  private frame(): void {
    const { min, max } = this.view;
    const forward = Vector3.FromArray(this.view.direction(this.aspect)).normalize();
    const toEye = Matrix.LookAtLH(Vector3.Zero(), forward, Vector3.Up());
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
      const corner = Vector3.FromArray(
        min.map((low, axis) => (bits & (1 << axis) ? max[axis] : low)),
      );
      return Vector3.TransformCoordinates(corner, toEye);
    });
    const fit = (axis: "x" | "y", slope: number) => {
      const [high, low] = [1, -1].map((side) =>
        Math.max(...corners.map((corner) => side * corner[axis] - slope * corner.z)),
      );
      return { middle: (high - low) / 2, distance: (high + low) / (2 * slope) };
    };
    const slope = Math.tan(FIELD_OF_VIEW / 2);
    const [across, along] = [fit("x", slope * this.aspect), fit("y", slope)];
    const distance = Math.max(across.distance, along.distance);
    const eye = new Vector3(across.middle, along.middle, -distance);
    this.camera.position = Vector3.TransformCoordinates(eye, toEye.invert());
    this.camera.setTarget(this.camera.position.add(forward));
    const size = Vector3.Distance(Vector3.FromArray(min), Vector3.FromArray(max));
    this.camera.minZ = size / 10;
    this.camera.maxZ = size * 40;
  }
}
