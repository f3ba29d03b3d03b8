/** Scenes with the values of BabylonJS Market's examples for Goal, Bumper and BallReset. */
export const marketScenes = {
  goal: {
    Net: {
      components: {
        Goal: {
          ballEntity: "Ball",
          ownerEntity: "Player",
          center: [0, 1, 8],
          size: [4, 3, 1],
          points: 1,
          cooldown: 2,
          resetBallOnScore: true,
          resetPosition: [0, 2, 0],
        },
      },
    },
  },
  bumper: {
    ScoreState: { components: { Score: { defaultPoints: 100, scores: { Player: 0 } } } },
    Bumper_Center: {
      components: {
        MeshPrimitive: {
          primitive: "cylinder",
          diameter: 1.78,
          height: 1.5,
          position: [0, 0.75, 0],
          material: { diffuseColor: [0.95, 0.35, 0.65], emissiveColor: [0.55, 0.15, 0.35] },
        },
        Physics: { shapeType: "capsule", motionType: "static", restitution: 0.95, friction: 0.02 },
        Bumper: { points: 500, hitRadius: 1.25, releaseRadius: 1.7, ownerEntity: "Player" },
      },
    },
  },
  ballReset: {
    Ball: {
      tags: ["ball"],
      components: {
        MeshPrimitive: {
          primitive: "sphere",
          diameter: 1,
          position: [0, 1, 0],
          material: { diffuseColor: [0.95, 0.9, 0.4] },
        },
        BallReset: {
          resetY: 1,
          minY: -5,
          boundaryX: 35,
          boundaryZ: 35,
          edgeInset: 2,
          cooldown: 0.5,
          defaultPosition: [0, 1, 0],
        },
      },
    },
  },
};
