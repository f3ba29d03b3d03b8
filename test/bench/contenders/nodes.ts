/** A rig's `move` for Babylon nodes. */
export const moverOf = (nodes) => (positions, at) => {
  for (let index = 0; index < nodes.length; index++) {
    nodes[index].position.set(positions[at++], 0, positions[at++]);
  }
};
