// Layouts that could break a spatial index. Each changes one thing in the plain workload: how its
// `course` is made, its `scene`, or its `rig`, for which it gives the parts to replace.
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { arrangements, HIT_RADIUS } from "./course.ts";
import { pointInDisc } from "./random.ts";
import { ballAt, bumperAt, numbered, onFloor, sceneOf } from "./scenes.ts";

const radii = (hitRadius) => ({ hitRadius, releaseRadius: hitRadius + 0.5 });

/** Puts the balls and bumpers at `place([x, z], index)` instead of on the floor. */
const placedBy = (place, props = {}) => ({
  scene: (course) =>
    sceneOf(course, {
      ball: (point, index) => ballAt(place(point, index)),
      bumper: (point, index) => bumperAt(place(point, index), props),
    }),
  rig: ({ balls }) => ({ move: moverBy(place, balls) }),
});

const moverBy = (place, balls) => (positions, at) => {
  for (let index = 0; index < balls.length; index++) {
    balls[index].position.fromArray(place([positions[at++], positions[at++]], index));
  }
};

function withBallResets(course) {
  const boundary = 2 * course.floor;
  const ball = (point) =>
    ballAt(onFloor(point), {
      BallReset: {
        defaultPosition: onFloor(point),
        cooldown: 0,
        boundaryX: boundary,
        boundaryZ: boundary,
      },
    });
  return sceneOf(course, { ball });
}

export const layouts = {
  "Ten clusters, ten times as dense": {
    course: {
      arrange(count, floor, random) {
        const centres = arrangements.scattered(10, 0.9 * floor, random);
        return Array.from({ length: count }, (_, index) => {
          const [x, z] = centres[index % centres.length];
          const [dx, dz] = pointInDisc(random, floor / 10);
          return [x + dx, z + dz];
        });
      },
    },
  },

  "Mixed radii, 0.175 to 11.2": {
    // Each radius is twice the last and half as common.
    scene: (course) =>
      sceneOf(course, {
        bumper(point, index) {
          const doublings = Math.min(6, Math.log2((index + 1) & -(index + 1)));
          return bumperAt(onFloor(point), radii((HIT_RADIUS / 8) * 2 ** doublings));
        },
      }),
  },

  "One zone over half of the floor": {
    scene: (course) => ({
      ...sceneOf(course),
      Huge: bumperAt([0, 0, 0], radii(course.floor * Math.SQRT1_2)),
    }),
  },

  "Split over two floors a million units apart": placedBy(([x, z], index) => [
    x + (index % 2) * 1e6,
    0,
    z,
  ]),

  "Upright board": placedBy(([x, y]) => [x, y, 0], { plane: "xy" }),

  "Up to 100 moving bumpers": {
    rig({ course, field, move }) {
      const homes = course.bumpers.slice(0, 100);
      const meshes = homes.map((_, index) => field.handle(`Bumper${index}`));
      let frame = 0;
      return {
        move(positions, at) {
          move(positions, at);
          frame++;
          for (const [index, mesh] of meshes.entries()) {
            mesh.position.x = homes[index][0] + 3 * Math.sin(frame / 30 + index);
            // As a render does.
            mesh.computeWorldMatrix(true);
          }
        },
      };
    },
  },

  "Balls at 100 to 300 units/s": { course: { pace: 20 } },

  "200 goals on `ballTag`": {
    scene(course) {
      const goalAt = (point) => ({
        components: { Goal: { ballTag: "ball", center: onFloor(point), resetBallOnScore: false } },
      });
      const points = arrangements.lattice(200, course.floor);
      return { ...sceneOf(course), ...numbered("Goal", points, goalAt) };
    },
  },

  "Parented balls": {
    rig({ balls }) {
      const parent = new TransformNode("parent", balls[0].getScene());
      parent.position.y = 1;
      for (const ball of balls) ball.parent = parent;
    },
  },

  "A BallReset on every ball": { scene: withBallResets },

  "Every ball respawning at every step": {
    scene: withBallResets,
    rig: ({ balls }) => ({ move: moverBy(([x, z]) => [x, -10, z], balls) }),
  },
};
