import { is, prop, type Checked } from "../props.ts";

export const scoreProps = {
  defaultPoints: prop(is.number, 1, "Points for a score.add that gives none."),
  scores: prop(is.tally, {}, "Each owner's score at the start of a match."),
  minScore: prop(is.orNull(is.number), null, "The lowest score, or null for no floor."),
  maxScore: prop(is.orNull(is.number), null, "The highest score, or null for no ceiling."),
};

export type ScoreProps = Checked<typeof scoreProps>;
