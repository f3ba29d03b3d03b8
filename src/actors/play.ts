import { followPath } from "./crossings.ts";
import type { Instance } from "./instance.ts";
import type { Samples } from "./sampling.ts";
import type { World } from "./world.ts";

/** The second half of a step: alarms, then each ball's path, then the tests made at its sample. */
export function play(world: World, { paths }: Samples): void {
  world.audit.run();
  world.queue.drain();
  const due = world.alarms.ring(world.time);
  if (due) for (const instance of due) wake(world, instance);
  for (let index = 0; index < paths.count; index++) followPath(world, paths.at(index));
  paths.clear();
  if (world.sentries.size > 0) checkSentries(world);
}

function wake(world: World, instance: Instance): void {
  // A sentry wakes its machine later in the step, with the sample.
  if (instance.sentry || !instance.isDue) return;
  world.alarms.set(instance, null);
  world.send(instance, { type: "wake", time: world.time });
  world.queue.drain();
}

function checkSentries(world: World): void {
  for (const sentry of world.sentries) {
    const { instance } = sentry;
    const ball = instance.entity.ball!;
    const event = sentry.check(ball, world.time);
    if (!event) continue;
    if (event.woken) world.alarms.set(instance, null);
    world.send(instance, event);
    world.queue.drain();
  }
}
