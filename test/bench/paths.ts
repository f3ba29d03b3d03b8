export const DT = 1 / 60;

/**
 * No ball turns more tightly than this. It is wider than a release radius, so a ball that leaves a
 * bumper is released before it can return, and a trigger without a debounce counts the same hits.
 */
export const TURN_RADIUS = 3;

/**
 * Balls that wander on curves at 5 to 15 units/s, times `pace`, and turn back at the floor's rim.
 * The function returned gives their next frames: x and z for each ball, frame after frame. Each
 * call overwrites the last.
 */
export function createPaths(starts, floor, random, pace = 1) {
  // A wider turn keeps a fast ball's stride close to its last one, so that it is no jump.
  const turn = TURN_RADIUS * Math.sqrt(pace);
  const balls = starts.map(([x, z]) => ({
    x,
    z,
    heading: 2 * Math.PI * random(),
    stride: (5 + 10 * random()) * pace * DT,
    steering: 0,
  }));

  function advance(ball) {
    if (random() < DT) ball.steering = (2 * random() - 1) ** 3;
    const [dx, dz] = [Math.cos(ball.heading), Math.sin(ball.heading)];
    const isLeaving =
      Math.hypot(ball.x, ball.z) > floor - turn && ball.x * dx + ball.z * dz > -turn;
    const steering = isLeaving ? Math.sign(ball.x * dz - ball.z * dx) : ball.steering;
    ball.heading += (steering * ball.stride) / turn;
    ball.x += dx * ball.stride;
    ball.z += dz * ball.stride;
  }

  // Megabytes of new frames would start a full collection, and bill it to whoever was playing.
  let positions = new Float64Array();
  return (count) => {
    const length = count * balls.length * 2;
    if (positions.length !== length) positions = new Float64Array(length);
    for (let at = 0; at < positions.length;) {
      for (const ball of balls) {
        advance(ball);
        positions[at++] = ball.x;
        positions[at++] = ball.z;
      }
    }
    return { positions, stride: balls.length * 2 };
  };
}
