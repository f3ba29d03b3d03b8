/** Far above real use. Input past any of them is refused before it is looked at further. */
export const LIMITS = {
  /** Characters in a scene file. */
  characters: 50_000_000,
  /** Objects and lists inside each other. */
  nesting: 64,
  entities: 200_000,
} as const;

export function isNestedTooDeep(value: unknown, levelsLeft: number = LIMITS.nesting): boolean {
  if (typeof value !== "object" || value === null) return false;
  return (
    levelsLeft === 0 || Object.values(value).some((part) => isNestedTooDeep(part, levelsLeft - 1))
  );
}
