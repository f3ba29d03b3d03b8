import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { HavokPhysicsWithBindings } from "@babylonjs/havok";
import type { PlayfieldOptions, Scene as SceneFile, Snapshot } from "playfield";
import { attachPlayfield } from "playfield/babylon";
import { Subject } from "rxjs";
import type { Field, Game, Input, Play } from "./game.ts";

/** Seconds for which a game that plays itself shows its result. */
const INTERVAL = 4;

export interface Saved {
  field: Snapshot;
  state: object;
  seed: number;
}

export interface TableOptions<State extends object> extends Pick<
  PlayfieldOptions,
  "onWarning" | "onError"
> {
  havok: HavokPhysicsWithBindings;
  file: SceneFile;
  game: Game<State>;
}

/** A scene file and its game, on Havok. Time passes only in `advance`, never in a render. */
export class Table<State extends object = object> {
  readonly field: Field;
  readonly play: Play<State>;
  readonly announcements$ = new Subject<string>();
  readonly scene: Scene;
  private readonly physics: HavokPlugin;
  private readonly step: number;
  private seed = 1;
  private overFor = 0;

  constructor(scene: Scene, { havok, file, game, ...reporting }: TableOptions<State>) {
    this.scene = scene;
    this.step = game.step;
    // With `false`, a step lasts as long as `setTimeStep` says, whatever the frame rate.
    this.physics = new HavokPlugin(false, havok);
    scene.enablePhysics(Vector3.FromArray(game.gravity), this.physics);
    this.field = attachPlayfield(scene, file, reporting);
    this.play = game.start({
      scene,
      field: this.field,
      random: (low, high) => {
        this.seed = (this.seed * 48_271) % 2_147_483_647;
        return low + (this.seed / 2_147_483_647) * (high - low);
      },
      announce: (words) => this.announcements$.next(words),
    });
    this.play.restart();
  }

  /** Plays some seconds, in equal steps. With no input the game plays itself, again and again. */
  advance(seconds: number, input?: Input): void {
    // A frame that is only a little late does not get a step more.
    const steps = Math.max(1, Math.ceil(seconds / this.step - 0.2));
    this.physics.setTimeStep(seconds / steps);
    for (let step = 0; step < steps; step++) {
      this.play.update(seconds / steps, input);
      this.scene.animate();
    }
    this.overFor = this.play.result() ? this.overFor + seconds : 0;
    if (!input && this.overFor > INTERVAL) this.restart();
  }

  restart(): void {
    this.field.newMatch();
    this.play.restart();
  }

  save(): Saved {
    const state = structuredClone(this.play.state);
    return { field: this.field.snapshot(), state, seed: this.seed };
  }

  restore({ field, state, seed }: Saved): void {
    this.field.restore(field);
    Object.assign(this.play.state, structuredClone(state));
    this.seed = seed;
    this.play.restored?.();
  }
}
