// The components that an adapter builds: meshes and their bodies.
import { isRecord } from "../machines/json.ts";
import { is, number, prop, spelled, type Checked, type Fields } from "../machines/props.ts";
import { isFiniteVec3, toVec3, type Vec3, type VectorLike } from "../machines/vec3.ts";

export const HEX_COLOR = /^#[\da-fA-F]{6}$/;

const color = spelled<VectorLike | string | { r: number; g: number; b: number }, Vec3>(
  'must be [r, g, b], each from 0 to 1, or "#rrggbb"',
  (value) => {
    if (typeof value === "string" && HEX_COLOR.test(value)) {
      return [1, 3, 5].map((at) => Number.parseInt(value.slice(at, at + 2), 16) / 255) as Vec3;
    }
    const parts = toVec3(isRecord(value) && "r" in value ? [value.r, value.g, value.b] : value);
    return parts && isFiniteVec3(parts) ? parts : undefined;
  },
  { format: "color" },
);

/** Past this, one mesh would freeze the tab. */
const detail = number("must be a whole number from 1 to 512", {
  type: "integer",
  minimum: 1,
  maximum: 512,
});

export const materialProps = {
  diffuseColor: is.optional(color),
  emissiveColor: is.optional(color),
  specularColor: is.optional(color),
  alpha: is.optional(is.nonNegative),
};

const meshProps = {
  primitive: prop(
    is.oneOf("box", "sphere", "cylinder", "capsule", "ground", "plane", "torus", "disc"),
    "box",
  ),
  position: prop(is.vector, [0, 0, 0]),
  rotation: prop(is.vector, [0, 0, 0], "In radians."),
  width: prop(is.nonNegative, 1),
  height: prop(is.nonNegative, 1),
  depth: prop(is.nonNegative, 1),
  // Either gives the other, so neither has a default of its own: see `diameterOf`.
  diameter: is.optional(is.nonNegative),
  radius: is.optional(is.nonNegative),
  thickness: prop(is.nonNegative, 0.3, "Of a torus."),
  diameterTop: is.optional(is.nonNegative),
  diameterBottom: is.optional(is.nonNegative),
  segments: is.optional(detail),
  tessellation: is.optional(detail),
  subdivisions: is.optional(detail),
  visible: prop(is.flag, true),
  color: is.optional(color),
  material: is.optional(is.object(materialProps)),
};

const physicsProps = {
  shapeType: prop(is.oneOf("sphere", "box", "capsule", "cylinder"), "sphere"),
  motionType: prop(is.oneOf("dynamic", "static", "kinematic"), "dynamic"),
  mass: prop(is.nonNegative, 1, "A dynamic body of mass 0 is static."),
  friction: prop(is.nonNegative, 0.5),
  restitution: prop(is.nonNegative, 0.5),
  lockRotation: prop(is.flag, false),
};

export const stageProps = { MeshPrimitive: meshProps, Physics: physicsProps };
export const stageFields = new Map<string, Fields>(Object.entries(stageProps));

export type MeshPrimitive = Checked<typeof meshProps>;
export type Physics = Checked<typeof physicsProps>;

/** An entity's checked components, as an adapter finds them. */
export interface StageComponents {
  MeshPrimitive?: MeshPrimitive;
  Physics?: Physics;
}

export function diameterOf({ diameter, radius }: MeshPrimitive): number {
  return diameter ?? 2 * (radius ?? 0.5);
}
