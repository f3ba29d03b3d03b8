import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Field } from "../games/game.ts";
import type { Stage } from "./stage.ts";

const SPARKS = 300;
/** Units a second. */
const FAST = 11;
const MOST_LABELS = 12;

interface Spark {
  at: Vector3;
  velocity: Vector3;
  /** From 1 down to 0, at `fading` a second. */
  life: number;
  fading: number;
  size: number;
}

/** A flash, sparks and the points, wherever a rule fires. They keep to game time. */
export class Effects {
  private readonly stage: Stage;
  private readonly field: Field;
  private readonly labels: HTMLElement;
  private readonly flashes = new Map<StandardMaterial, { rest: Color3; level: number }>();
  private readonly trails = new Map<Mesh, Color3>();
  private readonly sparks: Spark[] = [];
  private readonly matrices = new Float32Array(16 * SPARKS);
  private readonly colors = new Float32Array(4 * SPARKS);
  private readonly sparkMesh: Mesh;
  private nextSpark = 0;

  constructor(stage: Stage, field: Field, labels: HTMLElement) {
    this.stage = stage;
    this.field = field;
    this.labels = labels;
    const material = new StandardMaterial("spark", stage.scene);
    material.disableLighting = true;
    material.emissiveColor = Color3.White();
    this.sparkMesh = CreateBox("sparks", {}, stage.scene);
    this.sparkMesh.material = material;
    stage.keepSharp(this.sparkMesh);
    this.sparkMesh.alwaysSelectAsActiveMesh = true;
    this.sparkMesh.thinInstanceSetBuffer("matrix", this.matrices, 16, false);
    this.sparkMesh.thinInstanceSetBuffer("color", this.colors, 4, false);

    field.bus.on("bumper.hit", ({ bumperId, points, position }) => {
      this.burst(Vector3.FromArray(position), this.flash(bumperId), 7);
      this.label(Vector3.FromArray(position), points);
    });
    field.bus.on("goal.scored", ({ goalEntityId, triggerEntityId, points }) => {
      const at = Vector3.FromArray(field.position(triggerEntityId));
      this.burst(at, this.flash(goalEntityId), 8);
      this.label(at, points);
    });
  }

  /** Throws sparks. More of them fly further, are larger and last longer. */
  burst(at: Vector3, color: Color3, count: number): void {
    const force = Math.cbrt(count) / 2;
    for (let made = 0; made < count; made++) {
      const velocity = Vector3.Random(-1, 1)
        .normalize()
        .scale((2 + 4 * Math.random()) * force);
      const fading = (1.8 + Math.random()) / force;
      this.throw({ at: at.clone(), velocity, life: 1, fading, size: force / 8 }, color);
    }
  }

  /** Leaves glitter behind a ball whenever it is fast, so that the eye can follow it. */
  trail(ball: Mesh, color: string): void {
    this.trails.set(ball, Color3.FromHexString(color));
  }

  update(dt: number): void {
    for (const [{ position, physicsBody }, color] of this.trails) {
      if (!physicsBody || physicsBody.getLinearVelocity().length() < FAST) continue;
      const velocity = Vector3.Random(-0.6, 0.6);
      this.throw({ at: position.clone(), velocity, life: 1, fading: 4, size: 0.17 }, color);
    }
    for (const [material, flash] of this.flashes) {
      flash.level = Math.max(0, flash.level - 4 * dt);
      material.emissiveColor = Color3.Lerp(flash.rest, Color3.White(), flash.level);
      if (flash.level === 0) this.flashes.delete(material);
    }
    this.sparks.forEach((spark, index) => {
      if (spark.life === 0) return;
      spark.life = Math.max(0, spark.life - spark.fading * dt);
      spark.at.addInPlace(spark.velocity.scale(dt * spark.life));
      const size = Vector3.One().scale(spark.size * Math.sqrt(spark.life));
      const spin = Quaternion.FromEulerAngles(index, index + 6 * spark.life, 0);
      Matrix.Compose(size, spin, spark.at).copyToArray(this.matrices, 16 * index);
    });
    this.sparkMesh.thinInstanceBufferUpdated("matrix");
    this.sparkMesh.thinInstanceBufferUpdated("color");
  }

  /** The oldest spark makes way for it. */
  private throw(spark: Spark, color: Color3): void {
    this.sparks[this.nextSpark] = spark;
    this.colors.set([...color.asArray(), 1], 4 * this.nextSpark);
    this.nextSpark = (this.nextSpark + 1) % SPARKS;
  }

  /** Lights up an entity's mesh, if it has one, and gives its colour. */
  private flash(id: string): Color3 {
    const mesh = this.field.handle(id);
    const material = mesh instanceof Mesh && mesh.material;
    if (!(material instanceof StandardMaterial)) return Color3.FromHexString("#ffe08a");
    const rest = this.flashes.get(material)?.rest ?? material.emissiveColor;
    this.flashes.set(material, { rest, level: 1 });
    return material.diffuseColor;
  }

  private label(at: Vector3, points: number): void {
    if (points === 0 || this.labels.childElementCount >= MOST_LABELS) return;
    const [x, y] = this.stage.project(at);
    const label = this.labels.appendChild(document.createElement("span"));
    label.textContent = points.toLocaleString("en", { signDisplay: "always" });
    Object.assign(label.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    label.addEventListener("animationend", () => label.remove());
  }
}

/** Makes an entity's mesh shine in its own colour. */
export function lightUp({ material }: Mesh, level: number): void {
  if (material instanceof StandardMaterial) {
    material.emissiveColor = material.diffuseColor.scale(level);
  }
}
