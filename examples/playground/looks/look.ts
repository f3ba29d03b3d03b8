import type { Field } from "../games/game.ts";
import type { Effects } from "./effects.ts";
import type { Stage, View } from "./stage.ts";

export interface Props<State> {
  stage: Stage;
  effects: Effects;
  field: Field;
  state: State;
}

/** How a game looks. It reads the game and never changes it. */
export interface Look<State extends object = object> {
  view(field: Field): View;
  /** Builds the scenery, and returns what to call before each render. */
  dress(props: Props<State>): () => void;
}
