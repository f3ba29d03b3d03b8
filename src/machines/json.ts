export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A deep copy of plain JSON data. It runs for every payload, where `structuredClone` is too slow. */
export function copyJson<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.slice() as unknown[];
    for (let index = 0; index < items.length; index++) {
      if (typeof items[index] === "object") items[index] = copyJson(items[index]);
    }
    return items as T;
  }
  // Spreading first makes a key such as "__proto__" an own property, which is then safe to assign.
  const copy = { ...value };
  for (const key in copy) {
    if (typeof copy[key] === "object") copy[key] = copyJson(copy[key]);
  }
  return copy;
}

export function isSameJson(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));
}

export function withoutUndefined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}
