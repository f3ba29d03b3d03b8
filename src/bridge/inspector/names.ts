/** What xstate hangs on the functions that `and`, `or`, `not` and `stateIn` return. */
interface Combinator {
  name: string;
  guards?: unknown[];
  stateValue?: unknown;
}

/** What to call a guard or an action, in any of the forms that a chart may give it. */
export function nameOf(given: unknown): string {
  if (typeof given === "string") return given;
  if (typeof given !== "function") return (given as { type: string }).type;
  const { name, guards, stateValue } = given as Combinator;
  if (guards) return `${name}(${guards.map(nameOf).join(", ")})`;
  if (stateValue) return `${name}(${JSON.stringify(stateValue)})`;
  return name || "inline";
}
