// Havok reports one bounce as several events: a contact starts, often before the bodies meet and
// with no impulse, and then continues while the ball is turned. A bounce is the first event of a
// contact that carries an impulse.
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import { PhysicsEventType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { IPhysicsCollisionEvent } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { IPhysicsEnginePluginV2 } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Tracked } from "../../actors/ports.ts";
import { bodyOf, pluginOf } from "./nodes.ts";

/** Havok leaves bodies at rest against each other within this distance. */
const TOUCHING = 0.01;

/** The bodies whose events some playfield has switched on, with their event masks before and after. */
const borrowed = new WeakMap<PhysicsBody, { users: number; theirs: number; ours: number }>();

function borrow(body: PhysicsBody, plugin: IPhysicsEnginePluginV2): void {
  const loan = borrowed.get(body);
  if (loan) {
    loan.users++;
    return;
  }
  const theirs = body.getEventMask();
  // Through the plugin, so that the body's own record of what the game asked for stays as it is.
  // Without the end of a contact, our mask is one that the game's own calls never produce.
  plugin.setCollisionCallbackEnabled(body, true);
  plugin.setCollisionEndedCallbackEnabled(body, false);
  const ours = theirs | body.getEventMask();
  body.setEventMask(ours);
  borrowed.set(body, { users: 1, theirs, ours });
}

function giveBack(body: PhysicsBody): void {
  const loan = borrowed.get(body)!;
  if (--loan.users > 0) return;
  borrowed.delete(body);
  const isAlive = bodyOf(body.transformNode) === body;
  if (isAlive && body.getEventMask() === loan.ours) body.setEventMask(loan.theirs);
}

interface Target {
  entities: Tracked<TransformNode>[];
  body: PhysicsBody | undefined;
  /** Bodies in a contact with it that has had no impulse yet. */
  approaching: WeakSet<PhysicsBody> | undefined;
}

/** Tells zones when a body bounces off theirs. */
export class Bounces {
  readonly #targets = new Map<TransformNode, Target>();
  readonly #seen = new WeakSet<PhysicsBody>();
  /** Nodes that were put somewhere just before this physics step, and since it began. */
  #placedBefore: WeakSet<TransformNode> | undefined;
  #placedSince: WeakSet<TransformNode> | undefined;
  #newest: PhysicsBody | undefined;
  #plugin: IPhysicsEnginePluginV2 | undefined;
  #observer: Observer<IPhysicsCollisionEvent> | undefined;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  add(node: TransformNode, entity: Tracked<TransformNode>): void {
    const target = this.#targets.get(node) ?? {
      entities: [],
      body: undefined,
      approaching: undefined,
    };
    target.entities.push(entity);
    this.#targets.set(node, target);
    this.#listen();
    this.#adopt(bodyOf(node));
  }

  remove(node: TransformNode, entity: Tracked<TransformNode>): void {
    const target = this.#targets.get(node)!;
    target.entities = target.entities.filter((other) => other !== entity);
    if (target.entities.length > 0) return;
    if (target.body) giveBack(target.body);
    this.#targets.delete(node);
    if (this.#targets.size > 0) return;
    this.#observer?.remove(true);
    this.#plugin = this.#observer = this.#newest = undefined;
  }

  notePlaced(node: TransformNode): void {
    if (node.physicsBody) (this.#placedSince ??= new WeakSet()).add(node);
  }

  beforePhysics(): void {
    this.#placedBefore = this.#placedSince;
    this.#placedSince = undefined;
    this.#findNewBodies();
  }

  /** Babylon announces no new body, but it lists them in order, so they are found at the end. */
  #findNewBodies(): void {
    if (this.#targets.size === 0 || !this.#listen()) return;
    const bodies = (this.#scene.getPhysicsEngine() as PhysicsEngine).getBodies();
    if (bodies.at(-1) === this.#newest) return;
    this.#newest = bodies.at(-1);
    for (let index = bodies.length - 1; index >= 0 && !this.#seen.has(bodies[index]); index--) {
      this.#seen.add(bodies[index]);
      this.#adopt(bodies[index]);
    }
  }

  #listen(): boolean {
    const plugin = pluginOf(this.#scene);
    if (plugin !== this.#plugin) {
      this.#plugin = plugin;
      this.#observer?.remove(true);
      this.#observer = plugin?.onCollisionObservable.add((event) => {
        this.#hear(event, event.collider, event.collidedAgainst);
        this.#hear(event, event.collidedAgainst, event.collider);
      });
    }
    return plugin !== undefined;
  }

  #adopt(body: PhysicsBody | undefined): void {
    const target = body && this.#targets.get(body.transformNode);
    if (!target || target.body === body) return;
    if (target.body) giveBack(target.body);
    target.body = body;
    borrow(body, this.#plugin!);
  }

  #hear(
    { type, impulse, distance }: IPhysicsCollisionEvent,
    body: PhysicsBody,
    other: PhysicsBody,
  ): void {
    const target = this.#targets.get(body.transformNode);
    if (!target) return;
    if (type !== PhysicsEventType.COLLISION_STARTED && !target.approaching?.has(other)) return;
    const node = other.transformNode;
    // A ball put down touching the body is only pushed clear, and one put elsewhere has left.
    const isPlaced =
      this.#placedSince?.has(node) || (this.#placedBefore?.has(node) && distance < TOUCHING);
    if (isPlaced) {
      target.approaching?.delete(other);
    } else if (impulse > 0) {
      target.approaching?.delete(other);
      for (const entity of target.entities) entity.struckBy(node);
    } else {
      (target.approaching ??= new WeakSet()).add(other);
    }
  }
}
