import type { Engine } from "@babylonjs/core/Engines/engine.js";
import { Scene } from "@babylonjs/core/scene.js";
import type { HavokPhysicsWithBindings } from "@babylonjs/havok";
import { parseScene, type Scene as SceneFile } from "playfield";
import { titleFor, type Title } from "../games/catalogue.ts";
import type { Field, Input } from "../games/game.ts";
import { Table } from "../games/table.ts";
import { Effects } from "../looks/effects.ts";
import { Stage } from "../looks/stage.ts";
import { byId } from "./dom.ts";
import { showError, showWarning } from "./notices.ts";

export interface Machinery {
  engine: Engine;
  havok: HavokPhysicsWithBindings;
}

/** One scene file, running and on show. If the file is bad it throws, and leaves nothing behind. */
export class Session {
  readonly fileName: string;
  readonly file: SceneFile;
  readonly title: Title;
  readonly table: Table;
  readonly field: Field;
  readonly stage: Stage;
  /** How many people are playing. */
  players = 0;
  private readonly ending = new AbortController();
  /** For the listeners that are to end with the session. */
  readonly signal = this.ending.signal;
  private readonly effects: Effects;
  private readonly animate: () => void;

  constructor({ engine, havok }: Machinery, fileName: string, text: string) {
    this.fileName = fileName;
    this.file = parseScene(text);
    this.title = titleFor(this.file);
    const { file, title } = this;
    const scene = new Scene(engine);
    try {
      const reporting = { onWarning: showWarning, onError: showError };
      this.table = new Table(scene, { havok, file, game: title.game, ...reporting });
      const { field, play } = this.table;
      const stage = new Stage(scene, title.look.view(field));
      const effects = new Effects(stage, field, byId("labels"));
      this.animate = title.look.dress({ stage, effects, field, state: play.state });
      [this.field, this.stage, this.effects] = [field, stage, effects];
    } catch (error) {
      scene.dispose();
      throw error;
    }
  }

  /** Whether the game is playing itself. */
  get isDemo(): boolean {
    return this.title.players > 0 && this.players === 0;
  }

  start(players: number): void {
    this.players = players;
    this.table.restart();
  }

  advance(seconds: number, held: Pick<Input, "keys" | "touches">): void {
    const { players, isDemo } = this;
    this.table.advance(seconds, isDemo ? undefined : { ...held, players, up: this.stage.up });
    this.effects.update(seconds);
  }

  render(): void {
    this.animate();
    this.stage.render();
  }

  /** Listens to an element of the page for as long as the session lasts. */
  on(id: string, type: string, listener: () => void): void {
    byId(id).addEventListener(type, listener, { signal: this.signal });
  }

  dispose(): void {
    this.ending.abort();
    this.stage.scene.dispose();
  }
}

/** A part of the page. It is set up for each session, and may return what to call at each frame. */
export type Panel = (session: Session) => (() => void) | void;
