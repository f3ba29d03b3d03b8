import type { AnyStateMachine, AnyStateNode } from "xstate";
import { PlayfieldError } from "./error.ts";
import type { Checked, Fields } from "./props.ts";
import type { Declarations, Identity } from "./protocol.ts";
import type { Vec3 } from "./vec3.ts";
import type { Marker, PathZone, SampleZone, Shape } from "./zones.ts";

/** How a bus event finds the entities that it is meant for. */
export interface Input {
  /** The payload field that names one entity. When it is absent or empty, all get the event. */
  target?: string;
  /** Warn when the named entity does not have this mechanic. */
  mustExist?: boolean;
}

/** What a mechanic may ask about the scene, to warn of mistakes. */
export interface SceneView {
  /** Whether late meshes and balls have had time to arrive. If not, it is asked again when so. */
  hasSettled(): boolean;
  ids(): Iterable<string>;
  tags(): Iterable<string>;
  /** Whether a ball with this id, or with this tag, has been in the scene. */
  hasSeen(ball: { id: string } | { tag: string }): boolean;
  /** Every entity that has the mechanic. */
  all<P extends Fields>(mechanic: { name: string; props: P }): Iterable<Identity<Checked<P>>>;
  /** Those of them with a zone that watches the ball. */
  watching<P extends Fields>(
    mechanic: { name: string; props: P },
    ballId: string,
  ): Identity<Checked<P>>[];
  covers(shape: Shape, point: Vec3): boolean;
}

/**
 * What `modelPaths` cannot work out alone. It already moves balls through each zone, waits for
 * alarms, publishes each input, and flips each prop that is true or false.
 */
export interface ModelHints<Props> {
  /** Edits that open transitions which these props keep shut. */
  tunes?(props: Props): (Partial<Props> | false)[];
  /** Bus events to publish, for guards that want a particular payload. */
  inputs?(entity: Identity<Props>): { type: string; payload?: object }[];
}

interface Basics<Name extends string, P extends Fields, D extends Declarations, Machine> {
  /** The component's name in a scene. */
  name: Name;
  props: P;
  /** Rules that tie props together: for each prop at fault, the rule that it breaks. */
  check?(props: Checked<P>): { [Key in keyof P]?: string | false };
  /** The bus events that this mechanic brings, whether it emits them or listens for them. */
  events: D;
  /** The bus events that its machine is sent. */
  inputs?: Readonly<Record<string, Input>>;
  /** Its input is `{ id, props }`, and its context holds both. */
  machine: Machine;
  /** The rest of its context, against which a snapshot is checked. */
  memory?: Fields;
  markers?(props: Checked<P>): Marker[];
  /** What is likely a mistake, with its fix. */
  warnings?(entity: Identity<Checked<P>>, scene: SceneView): Iterable<string>;
  model?: ModelHints<Checked<P>>;
}

/** When in a step the machine hears of balls: as each path crosses its zones, or after them all. */
type Phase<Props> =
  | {
      phase?: "path";
      zones?(props: Props): PathZone[];
      /** Its zones are placed relative to the entity's mesh, and a bounce off its body enters them. */
      followsMesh?: boolean;
    }
  | { phase: "sample"; zones(props: Props): SampleZone[]; followsMesh?: false };

/** All that a playfield needs to know to run a kind of rule. */
export type Mechanic<
  Name extends string = string,
  P extends Fields = Fields,
  D extends Declarations = Declarations,
  Machine extends AnyStateMachine = AnyStateMachine,
> = Basics<Name, P, D, Machine> & Phase<Checked<P>>;

/**
 * Declares a mechanic, to be passed in the `mechanics` option.
 *
 * @example
 * const saucer = defineMechanic({ name: "Saucer", props, events, machine, zones });
 * const field = createPlayfield(scene, { mechanics: [saucer] });
 */
export function defineMechanic<
  const Name extends string,
  P extends Fields,
  D extends Declarations,
  Machine extends AnyStateMachine,
>(mechanic: Mechanic<Name, P, D, Machine>): Mechanic<Name, P, D, Machine> {
  const problems = [...unsavable(mechanic.machine.root)];
  if (!mechanic.machine.events.includes("tune")) {
    problems.push('Its machine must handle "tune", by assigning `event.props` to `context.props`.');
  }
  if (problems.length > 0) throw new PlayfieldError(`${mechanic.name} cannot run.`, problems);
  return mechanic;
}

/** The same for our own, which a test checks instead, so that games need not bundle the checks. */
export const builtIn: typeof defineMechanic = (mechanic) => mechanic;

/** A snapshot holds a state and a context. Timers, child actors and history would be lost. */
function* unsavable(state: AnyStateNode): Generator<string> {
  if (state.after.length > 0) yield `"${state.id}" uses \`after\`. Emit an "alarm" instead.`;
  if (state.invoke.length > 0) yield `"${state.id}" uses \`invoke\`. Use the bus instead.`;
  if (state.history) yield `"${state.id}" is a history state. Keep what it recalls in context.`;
  for (const child of Object.values(state.states)) yield* unsavable(child);
}
