import { isOver } from "../machines/time.ts";
import { byOrder, type Instance } from "./instance.ts";

/** Who has asked to be woken. The list is only read in a step that may be someone's time. */
export class Alarms {
  readonly #pending = new Set<Instance>();
  #earliest = Infinity;

  set(instance: Instance, at: number | null): void {
    instance.alarm = at;
    instance.isDue = false;
    if (at === null) this.#pending.delete(instance);
    else this.#pending.add(instance);
    this.#earliest = Math.min(this.#earliest, at ?? Infinity);
  }

  /** Marks the instances whose time has come as due, and returns them in order. */
  ring(time: number): Instance[] | undefined {
    if (!isOver(this.#earliest, time)) return undefined;
    const due = [];
    this.#earliest = Infinity;
    for (const instance of this.#pending) {
      instance.isDue = isOver(instance.alarm!, time);
      if (instance.isDue) {
        due.push(instance);
        this.#pending.delete(instance);
      } else {
        this.#earliest = Math.min(this.#earliest, instance.alarm!);
      }
    }
    return due.toSorted(byOrder);
  }
}
