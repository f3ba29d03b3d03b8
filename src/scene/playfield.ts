import type { SnapshotFrom } from "xstate";
import { addEntities, removeAll, removeEntity, tune } from "../actors/entities.ts";
import { teleport } from "../actors/placing.ts";
import type { Adapter } from "../actors/ports.ts";
import { restore } from "../actors/restore.ts";
import { save } from "../actors/save.ts";
import { Engine, engines } from "../bridge/engine.ts";
import { PlayfieldError } from "../machines/error.ts";
import { copyJson, isRecord, withoutUndefined } from "../machines/json.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import type { scoreMachine } from "../machines/score/machine.ts";
import { checkOptions } from "../machines/validation.ts";
import { show } from "../machines/wording.ts";
import { createBus } from "./create-bus.ts";
import { checkAlive, checkIdle, entityNamed, instanceNamed } from "./lookup.ts";
import { noMeshError, positionGiven } from "./lookup.ts";
import { createMemoryAdapter } from "./memory-adapter.ts";
import { optionFields } from "./options.ts";
import { EntityReader } from "./read-entity.ts";
import { checkEntityCount, readScene, withBuiltIns } from "./read-scene.ts";
import { readSnapshot } from "./read-snapshot.ts";
import type { Playfield, PlayfieldOptions, Scene } from "./types.ts";
import { writeEntity } from "./write-entity.ts";

/**
 * Runs a scene with no renderer: on a server, in a test, or behind your own adapter.
 *
 * @example
 * const field = createPlayfield({ Net: { components: { Goal: { ballEntity: "Ball" } } } });
 * field.bus.on("goal.scored", () => console.log("Goal!"));
 * field.move("Ball", [0, 1, 0]);
 * field.step(1 / 60);
 */
export function createPlayfield<Own extends Mechanic = never, Handle = unknown>(
  scene: Scene,
  options: PlayfieldOptions<Own, Handle> = {},
): Playfield<Own, Handle> {
  checkOptions(optionFields, options, "The options are not valid.");
  const mechanics = withBuiltIns(options.mechanics);
  const { definitions, warnings } = readScene(scene, mechanics);
  const adapter = (options.adapter ?? createMemoryAdapter()) as Adapter;
  const engine = new Engine(mechanics, adapter, options);
  const field = operate(engine);
  engines.set(field, engine);

  const { world } = engine;
  try {
    addEntities(world, definitions);
  } catch (error) {
    field.dispose();
    throw error;
  }
  for (const warning of warnings) world.publisher.warn(warning);
  world.audit.run();

  const frames = options.frames?.subscribe({
    next(dt) {
      try {
        field.step(dt);
      } catch (error) {
        world.publisher.fail(error);
      }
    },
    error: (error) => world.publisher.fail(error),
  });
  engine.teardown.add(frames);
  return field as unknown as Playfield<Own, Handle>;
}

/** The public methods. Each checks its arguments whole before it changes anything. */
function operate(engine: Engine): Playfield {
  const { world } = engine;
  const { meshes, queue } = world;

  /** Listeners hear of a change only once it is complete. */
  function change(apply: () => void): void {
    queue.holds++;
    try {
      apply();
    } finally {
      queue.holds--;
    }
    queue.drain();
  }

  function dispose(): void {
    if (world.isDisposed) return;
    removeAll(world);
    engine.close();
  }

  const field: Playfield = {
    bus: createBus(engine),
    get time() {
      return world.time;
    },

    step(dt) {
      checkIdle(world, "step");
      if (!(typeof dt === "number" && dt >= 0 && world.time + dt < Infinity)) {
        throw new PlayfieldError(
          `step(): dt is ${show(dt)}, but must be finite seconds, 0 or more.`,
        );
      }
      engine.step(dt);
    },
    move(id, to) {
      const entity = entityNamed(world, "move", id);
      const position = positionGiven("move", id, to, false);
      if (!meshes.provide(entity)) throw noMeshError("move", id);
      meshes.move(entity, position);
    },
    teleport(id, to) {
      const entity = entityNamed(world, "teleport", id);
      const position = positionGiven("teleport", id, to, true);
      if (!meshes.provide(entity)) throw noMeshError("teleport", id);
      engine.note({ call: "teleport", id, position });
      change(() => teleport(world, entity, position));
    },
    position(id) {
      const entity = entityNamed(world, "position", id);
      if (meshes.find(entity)) return meshes.position(entity);
      const fixed = entity.anchor && meshes.anchorOf(entity);
      if (fixed) return [...fixed];
      throw noMeshError("position", id);
    },
    handle(id) {
      const entity = entityNamed(world, "handle", id);
      return meshes.find(entity) ? entity.handle : undefined;
    },

    add(id, entity) {
      checkAlive(world, "add");
      if (typeof id !== "string")
        throw new PlayfieldError(`add(): the id ${show(id)} is no string.`);
      if (field.has(id)) {
        throw new PlayfieldError(`add(): there is already an entity ${show(id)}. Remove it first.`);
      }
      checkEntityCount(world.entities.size + 1);
      const reader = new EntityReader(world.mechanics);
      const definition = reader.read(id, entity);
      reader.findings.refuse("add(): the entity is not valid.");
      if (engine.tapes.size > 0) engine.note({ call: "add", id, entity: writeEntity(definition) });
      change(() => addEntities(world, [[id, definition]]));
      for (const warning of reader.warnings()) world.audit.say(warning);
    },
    remove(id) {
      const entity = entityNamed(world, "remove", id);
      engine.note({ call: "remove", id });
      change(() => removeEntity(world, entity));
    },
    has(id) {
      checkAlive(world, "has");
      return world.entities.get(id)?.isDeclared ?? false;
    },
    tune(id, name, changes) {
      const instance = instanceNamed(world, "tune", id, name);
      const reader = new EntityReader(world.mechanics);
      const written = isRecord(changes)
        ? { ...instance.props, ...withoutUndefined(changes) }
        : changes;
      const props = reader.readProps(id, instance.mechanic, written);
      reader.findings.refuse("tune(): the props are not valid.");
      engine.note({ call: "tune", id, mechanic: name, props });
      change(() => tune(world, instance, props));
    },
    props: (id, name) => copyJson(instanceNamed(world, "props", id, name).props) as never,
    scene() {
      checkAlive(world, "scene");
      const declared = world.entities.values().filter(({ isDeclared }) => isDeclared);
      const entities = declared.map(
        (each) => [each.id, writeEntity(each.definition, each.instances)] as const,
      );
      return { entities: Object.fromEntries(entities) };
    },

    scores() {
      checkAlive(world, "scores");
      const tallies = Array.from(world.instances.get("Score")!, (instance) => {
        const { context } = world.actorOf(instance).getSnapshot() as SnapshotFrom<
          typeof scoreMachine
        >;
        return Object.entries(context.scores);
      });
      return Object.fromEntries(tallies.flat());
    },
    newMatch() {
      checkAlive(world, "newMatch");
      field.bus.emit("match.reset", {});
    },
    actor(id, name) {
      const instance = instanceNamed(world, "actor", id, name);
      world.isObserved = true;
      return world.actorOf(instance) as never;
    },

    snapshot() {
      checkIdle(world, "snapshot");
      queue.drain();
      return save(world, ({ definition, instances }) => writeEntity(definition, instances));
    },
    restore(snapshot) {
      checkIdle(world, "restore");
      const checked = readSnapshot(snapshot, world.mechanics);
      queue.drain();
      restore(world, checked);
      if (engine.tapes.size > 0)
        engine.note({ call: "restore", snapshot: { ...field.snapshot() } });
    },
    dispose,
    [Symbol.dispose]: dispose,
  };
  return field;
}
