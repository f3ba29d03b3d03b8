/** Far above real use. Input past any of them is refused before it is looked at further. */
export const LIMITS = {
  /** Characters in a scene file. */
  characters: 50_000_000,
  /** Objects and lists inside each other. */
  nesting: 64,
  entities: 200_000,
} as const;

/** Whether JSON can hold a value, within the limit on nesting. */
export function isShallowJson(value: unknown, levelsLeft: number = LIMITS.nesting): boolean {
  if (typeof value !== "object" || value === null) {
    return !["bigint", "function", "symbol"].includes(typeof value);
  }
  return (
    levelsLeft > 0 && Object.values(value).every((part) => isShallowJson(part, levelsLeft - 1))
  );
}
