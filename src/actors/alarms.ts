import FlatQueue from "flatqueue";
import { isOver } from "../machines/time.ts";
import { byOrder, type Instance } from "./instance.ts";

/** Who has asked to be woken, and when. A replaced alarm stays in the heap, and is skipped. */
export class Alarms {
  private heap = new FlatQueue<Instance>();

  set(instance: Instance, at: number | null): void {
    const isQueued = instance.alarm === at && !instance.isDue;
    instance.alarm = at;
    instance.isDue = false;
    if (at !== null && !isQueued) this.heap.push(instance, at);
  }

  /** Marks the instances whose time has come as due, and returns them in order. */
  ring(time: number): Instance[] | undefined {
    let due: Instance[] | undefined;
    while (this.heap.length > 0 && isOver(this.heap.peekValue()!, time)) {
      const at = this.heap.peekValue();
      const instance = this.heap.pop()!;
      if (instance.retired || instance.isDue || instance.alarm !== at) continue;
      instance.isDue = true;
      (due ??= []).push(instance);
    }
    return due?.toSorted(byOrder);
  }

  clear(): void {
    this.heap = new FlatQueue();
  }
}
