import type { Marker, SampleZone, Shape } from "../zones.ts";
import type { BallResetProps } from "./props.ts";

export function boundsOf({ boundaryX, boundaryZ, minY, maxY }: BallResetProps): Shape {
  return { kind: "box", min: [-boundaryX, minY, -boundaryZ], max: [boundaryX, maxY, boundaryZ] };
}

export function holeOf(props: BallResetProps): Shape | undefined {
  const { centerHolePosition: center, centerHoleRadius: radius, centerHoleMaxY: high } = props;
  return radius > 0 ? { kind: "cylinder", center, radius, plane: "xz", high } : undefined;
}

export function zones(props: BallResetProps): SampleZone[] {
  const hole = holeOf(props);
  const stillFor = props.enabled ? props.stuckAfter : null;
  return [
    { name: "bounds", shape: boundsOf(props), outside: true },
    ...(hole ? [{ name: "hole", shape: hole }] : []),
    ...(stillFor === null ? [] : [{ name: "stuck", stillFor }]),
  ];
}

export function markers(props: BallResetProps): Marker[] {
  const home = { name: "defaultPosition", position: props.defaultPosition };
  if (!holeOf(props)) return [home];
  const [x, , z] = props.centerHolePosition;
  return [
    home,
    { name: "edgeSpawnRadius", position: [x, props.resetY, z], radius: props.edgeSpawnRadius },
  ];
}
