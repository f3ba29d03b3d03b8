// A course as a playfield scene. Meshes are coarse, since nothing draws them.

export const onFloor = ([x, z]) => [x, 0, z];

export const ballAt = (position, more = {}) => ({
  tags: ["ball"],
  components: { MeshPrimitive: { primitive: "sphere", segments: 2, position }, ...more },
});

export const bumperAt = (position, props = {}) => ({
  components: {
    MeshPrimitive: { primitive: "cylinder", tessellation: 4, position },
    Bumper: props,
  },
});

/** An entity for each point, with ids such as `Ball0` and `Ball1`. */
export const numbered = (prefix, points, toEntity) =>
  Object.fromEntries(points.map((point, index) => [prefix + index, toEntity(point, index)]));

export function sceneOf(
  { starts, bumpers },
  { ball = (point) => ballAt(onFloor(point)), bumper = (point) => bumperAt(onFloor(point)) } = {},
) {
  return { ...numbered("Ball", starts, ball), ...numbered("Bumper", bumpers, bumper) };
}
