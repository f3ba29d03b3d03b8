// What a playfield should do with one machine, said as plainly as possible: no index, no sleeping
// and no adapter. It is exact for the moves that steps make, which are short or else teleports.
import type { AnyEventObject, AnyMachineSnapshot } from "xstate";
import type { BusEvent } from "../actors/ports.ts";
import { regionOf } from "../actors/space/region.ts";
import { parseFields } from "../machines/props.ts";
import type { Effect } from "../machines/protocol.ts";
import { isOver } from "../machines/time.ts";
import { distance, isFiniteVec3, toVec3, type Vec3 } from "../machines/vec3.ts";
import type { PathZone } from "../machines/zones.ts";
import { react, start, type Transition } from "./chart.ts";
import { holdingAt, keeps, regionFor } from "./geometry.ts";
import { pathZones, sampleZones, watches } from "./subject.ts";
import type { Props, Subject, TestBall } from "./subject.ts";

/** One call on a playfield. In a step, `exposed` names a ball whose own mechanics may act on it. */
export type Action =
  | { call: "move" | "teleport" | "respawn"; ballId: string; position: Vec3 }
  | { call: "step"; dt: number; exposed?: string }
  | { call: "emit"; type: string; payload: object }
  | { call: "tune"; props: Props };

interface BallState {
  ball: TestBall;
  position: Vec3;
  /** Where its next path starts. */
  from: Vec3;
  /** The names of the path zones that it is in. */
  contacts: string[];
}

export class Model {
  readonly subject: Subject;
  snapshot: AnyMachineSnapshot;
  props: Props;
  time: number;
  alarm: number | null = null;
  balls: BallState[];
  /** The sample zones that the machine was last told of. */
  reported = "";
  private rest: { spot: Vec3; since: number } | undefined;
  /** What has happened since it was made or copied. */
  published: BusEvent[] = [];
  taken: Transition[] = [];
  /** The types of the events that took no transition. */
  ignored: string[] = [];
  private queue: (() => void)[] = [];

  /** `parking` is done first, unheard by the machine. */
  constructor(subject: Subject, time: number, parking: Action[]) {
    const { id, mechanic, props, balls } = subject;
    this.subject = subject;

    this.props = props;
    this.time = time;
    this.balls = balls
      .toSorted((a, b) => a.serial - b.serial)
      .map((ball) => ({ ball, position: ball.start, from: ball.start, contacts: [] }));
    for (const action of parking) this.perform(action);
    this.snapshot = start(mechanic.machine, { id, props });
  }

  /** A copy to which the actions have been done. */
  after(actions: Action[]): Model {
    const balls = this.balls.map((state) => ({ ...state }));
    const fresh = { balls, published: [], taken: [], ignored: [], queue: [] };
    const next = Object.create(Model.prototype) as Model;
    Object.assign(next, this, fresh);
    for (const action of actions) {
      next.perform(action);
      next.drain();
    }
    return next;
  }

  stateOf(ballId: string): BallState | undefined {
    return this.balls.find(({ ball }) => ball.id === ballId);
  }

  private get zones(): PathZone[] {
    return pathZones(this.subject.mechanic, this.props);
  }

  private get isSampled(): boolean {
    return this.subject.mechanic.phase === "sample";
  }

  private perform(action: Action): void {
    if (action.call === "step") return this.step(action.dt);
    if (action.call === "emit") return this.publish(action);
    if (action.call === "tune") return this.tune(action.props);
    const state = this.stateOf(action.ballId)!;
    if (action.call === "respawn") return this.respawn(state, action.position);
    if (action.call === "move") state.position = action.position;
    else this.putDown(state, action.position);
    if (action.call === "teleport" && this.isSampled) this.send({ type: "ball.teleported" });
  }

  private send(event: AnyEventObject): void {
    if (!this.snapshot) return;
    const { snapshot, emitted, taken } = react(this.snapshot, { ...event, time: this.time });
    this.snapshot = snapshot;
    this.taken.push(...taken);
    if (taken.length === 0) this.ignored.push(event.type);
    for (const each of emitted) {
      const effect = each as Effect;
      if (effect.type === "alarm") {
        this.alarm = effect.payload.at;
      } else if (effect.type === "respawn") {
        const state = this.stateOf(effect.payload.ballId);
        if (state) this.queue.push(() => this.respawn(state, toVec3(effect.payload.position)!));
      } else if (effect.type !== "launch") {
        this.queue.push(() => this.publish(each));
      }
    }
  }

  private drain(): void {
    while (this.queue.length > 0) this.queue.shift()!();
  }

  private publish({ type, payload: written = {} }: { type: string; payload?: object }): void {
    const { id, mechanic, payloads } = this.subject;
    const parsed = parseFields(payloads.get(type) ?? {}, written);
    const payload = parsed.success ? parsed.output : written;
    const input = mechanic.inputs?.[type];
    const named = input?.target && (payload as Props)[input.target];
    if (type === "match.reset") {
      this.forgetSamples();
      this.send({ type });
    } else if (input && (!named || named === id)) {
      this.send({ type, payload });
    }
    this.published.push({ type, payload });
  }

  private tune(changes: Props): void {
    const props = (this.props = { ...this.props, ...changes });
    this.send({ type: "tune", props });
    if (this.reported) this.reported = "out of date";
    const names = this.zones.map(({ name }) => name);
    for (const state of this.balls) {
      for (const name of state.contacts) if (!names.includes(name)) this.leave(state, name);
    }
  }

  private step(dt: number): void {
    this.time += dt;
    const woken = this.alarm !== null && isOver(this.alarm, this.time);
    if (woken) this.alarm = null;
    if (this.isSampled) return this.sample(this.balls[0], woken);
    if (woken) this.send({ type: "wake" });
    this.drain();
    for (const state of this.balls) this.sweep(state);
  }

  private sample({ ball, position }: BallState, woken: boolean): void {
    const all = sampleZones(this.subject.mechanic, this.props);
    const isLost = !isFiniteVec3(position);
    if (all.every((zone) => "shape" in zone)) this.rest = undefined;
    else if (!isLost && (!this.rest || distance(this.rest.spot, position) > ball.diameter / 4)) {
      this.rest = { spot: position, since: this.time };
    }
    const here = holdingAt(all, position);
    const zones = (isLost ? [] : all)
      .filter((zone) =>
        "shape" in zone ? here.includes(zone) : isOver(this.rest!.since + zone.stillFor, this.time),
      )
      .map(({ name }) => name);
    const reading = isLost ? "not finite" : zones.join();
    if (reading === this.reported && !woken) return;
    this.reported = reading;
    const { diameter } = ball;
    this.send({ type: "ball.sampled", position: isLost ? null : position, diameter, zones, woken });
  }

  private sweep(state: BallState): void {
    const { ball, from, position: to } = state;
    const { origin } = this.subject;
    state.from = to;
    const crossings: { at: number; fire(): void }[] = [];
    for (const zone of this.zones) {
      const region = regionFor(zone, ball);
      const isWatched = watches(zone, ball);
      let since = 0;
      if (!state.contacts.includes(zone.name)) {
        const { enter, leave } = region.clip(from, to, origin);
        const isSwept = enter > 0 && enter <= leave;
        if (!isWatched || (!isSwept && region.depth(to, origin) < 0)) continue;
        const at = (since = isSwept ? enter : 1);
        const position = from.map((start, axis) => start + (to[axis] - start) * at) as Vec3;
        const normal =
          zone.shape.kind === "box"
            ? region.faceNormal(from, to, origin, at)
            : region.radialNormal(position, origin);
        const event = {
          type: "ball.entered",
          entityId: this.subject.id,
          serial: ball.serial,
          position,
          normal,
        };
        crossings.push({ at, fire: () => this.enter(state, zone.name, event) });
      }
      if (isWatched && keeps(zone, ball, to, origin)) continue;
      const { leave } = (zone.release ? regionOf(zone.release) : region).clip(from, to, origin);
      const at = Math.max(since, from === to ? 0 : leave);
      crossings.push({ at, fire: () => this.leave(state, zone.name) });
    }
    for (const crossing of crossings.toSorted((a, b) => a.at - b.at)) {
      crossing.fire();
      this.drain();
      // A respawn ends the path.
      if (state.position !== to) return;
    }
  }

  private respawn(state: BallState, position: Vec3): void {
    const { ball } = state;
    const { origin } = this.subject;
    const zones = this.zones.filter((zone) => watches(zone, ball));
    this.putDown(state, position);
    for (const name of state.contacts) {
      const zone = zones.find((each) => each.name === name);
      if (!zone || !keeps(zone, ball, position, origin)) this.leave(state, name);
    }
    for (const zone of zones) {
      if (state.contacts.includes(zone.name)) continue;
      if (regionFor(zone, ball).depth(position, origin) < 0) continue;
      this.enter(state, zone.name, { type: "ball.placed", position });
    }
  }

  private putDown(state: BallState, position: Vec3): void {
    state.from = state.position = [...position];
    this.forgetSamples();
  }

  private forgetSamples(): void {
    this.reported = "";
    this.rest = undefined;
  }

  private enter(state: BallState, zone: string, event: AnyEventObject): void {
    state.contacts = [...state.contacts, zone];
    this.send({ ...event, zone, ballId: state.ball.id });
  }

  private leave(state: BallState, zone: string): void {
    state.contacts = state.contacts.filter((name) => name !== zone);
    const remaining = this.balls.filter(({ contacts }) => contacts.includes(zone)).length;
    this.send({ type: "ball.left", zone, ballId: state.ball.id, remaining });
  }
}
