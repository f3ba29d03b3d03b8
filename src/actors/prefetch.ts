// A large scene spends its time waiting for memory, and a processor can wait for several turns of
// a short loop at once. So these loops read what a step is about to need, and change nothing.
import { shorten } from "./lists.ts";
import type { Zone } from "./space/zone.ts";
import type { World } from "./world.ts";

/** With fewer balls to look after than this, it does not pay. */
const CROWD = 8;
/** More zones than this would push the first out of the cache again. */
const MOST = 256;

const entered: Zone[] = [];
const left: Zone[] = [];
const handles: unknown[] = [];
const positions = new Float64Array(3 * MOST);

/** The restless balls, and the grid's lists where they are. */
export function prefetchSearches({ motions, index, samples }: World, count: number): void {
  if (count < CROWD) return;
  const { restless } = samples;
  const { balls } = motions;
  let fetched = index.prefetch(motions.readings, restless, count);
  for (let turn = 0; turn < count; turn++) {
    const ball = balls[restless[turn]];
    fetched += ball.diameter + ball.order + ball.contacts.length;
  }
  samples.fetched = fetched;
}

/** The zones that are about to be entered or left, and the meshes of the first kind. */
export function prefetchCrossings({ samples, meshes }: World): void {
  const { paths } = samples;
  if (paths.count < CROWD) return;
  for (let index = 0; index < paths.count && index < MOST; index++) {
    const { near, ignored } = paths.at(index);
    if (near.length > 0) entered.push(near[0]);
    else if (ignored.length > 0) left.push(ignored[0]);
  }
  samples.fetched = drain(left);
  for (const { instance } of entered) handles.push(instance.entity.handle);
  samples.fetched += drain(entered);
  meshes.readMany(handles, positions);
  shorten(handles);
}

/** Reads some zones and their actors, and empties the list. */
function drain(zones: Zone[]): number {
  let fetched = 0;
  for (const { origin, instance } of zones) fetched += origin[0] + Number(instance.retired);
  for (const { instance } of zones) if (instance.actor?.getSnapshot()) fetched++;
  shorten(zones);
  return fetched;
}
