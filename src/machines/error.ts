const MAX_LISTED = 100;

/**
 * What playfield throws when it refuses a call or a file. Nothing has changed when it does.
 *
 * @example
 * try {
 *   parseScene(text);
 * } catch (error) {
 *   if (error instanceof PlayfieldError) console.log(error.problems);
 * }
 */
export class PlayfieldError extends Error {
  override readonly name = "PlayfieldError";
  /** One sentence for each thing that is wrong with the input. */
  readonly problems: readonly string[];

  constructor(summary: string, problems: readonly string[] = []) {
    const lines = problems.slice(0, MAX_LISTED);
    if (problems.length > MAX_LISTED) lines.push(`and ${problems.length - MAX_LISTED} more.`);
    super([summary, ...lines].join("\n  - "));
    this.problems = problems;
  }
}
