export const ball = (position, more = {}) => ({
  tags: ["ball"],
  components: { MeshPrimitive: { primitive: "sphere", diameter: 1, position }, ...more },
});

/** Spans x -2 to 2, y -0.5 to 2.5 and z 7.5 to 8.5. */
export const net = (props = {}) => ({
  components: {
    Goal: {
      ballEntity: "Ball",
      ownerEntity: "Player",
      center: [0, 1, 8],
      size: [4, 3, 1],
      resetBallOnScore: false,
      ...props,
    },
  },
});

export const bumper = (position, props = {}) => ({
  components: { MeshPrimitive: { primitive: "cylinder", position }, Bumper: props },
});

export const score = (props = {}) => ({ components: { Score: props } });
