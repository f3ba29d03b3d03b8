// A course as a playfield scene. Meshes are coarse, since nothing draws them.

export const ballAt = ([x, z], more = {}) => ({
  tags: ["ball"],
  components: { MeshPrimitive: { primitive: "sphere", segments: 2, position: [x, 0, z] }, ...more },
});

export const bumperAt = ([x, z], props = {}) => ({
  components: {
    MeshPrimitive: { primitive: "cylinder", tessellation: 4, position: [x, 0, z] },
    Bumper: props,
  },
});

/** Entities with the ids `Ball0`, `Ball1` and so on. */
export const numbered = (prefix, items, toEntity) =>
  Object.fromEntries(items.map((item, index) => [prefix + index, toEntity(item, index)]));

export const sceneOf = ({ starts, bumpers }) => ({
  ...numbered("Ball", starts, (start) => ballAt(start)),
  ...numbered("Bumper", bumpers, (point) => bumperAt(point)),
});
