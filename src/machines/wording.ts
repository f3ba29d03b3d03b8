import leven from "leven";

const MAX_SHOWN = 80;

/** A value as it would be typed, cut short enough for a message. */
export function show(value: unknown, depth = 0): string {
  let text: string;
  if (typeof value === "string") text = JSON.stringify(value.slice(0, MAX_SHOWN));
  else if (typeof value === "function") text = "a function";
  else if (typeof value === "bigint") text = `${value}n`;
  else if (typeof value !== "object" || value === null) text = String(value);
  else if (depth > 1) text = "…";
  else if (Array.isArray(value)) {
    const items = value.slice(0, MAX_SHOWN).map((item) => show(item, depth + 1));
    text = `[${items.join(", ")}]`;
  } else {
    const entries = Object.entries(value).slice(0, MAX_SHOWN);
    text = `{ ${entries.map(([key, item]) => `${key}: ${show(item, depth + 1)}`).join(", ")} }`;
  }
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

/** A few names in full, and a count of the rest. */
export function showSome(names: readonly string[]): string {
  const shown = names.slice(0, 3).map((name) => show(name));
  return shown.join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
}

/** A name without the differences of case and separators. */
export const simplify = (name: string): string => name.toLowerCase().replaceAll(/[\s_-]/g, "");
const letters = (name: string): string => name.split("").toSorted().join("");

/** The known name that `name` looks like a slip for: wrong case, a typo or swapped letters. */
export function nearMiss(name: string, known: Iterable<string>): string | undefined {
  const typed = simplify(name);
  let best: string | undefined;
  let fewest = Infinity;
  for (const candidate of known) {
    const meant = simplify(candidate);
    if (candidate === name || Math.abs(meant.length - typed.length) > 2) continue;
    const edits = leven(typed, meant, { maxDistance: 3 });
    const allowed = meant.length > 5 || letters(typed) === letters(meant) ? 2 : 1;
    if (edits <= allowed && edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}

/** A sentence to append to a message, or nothing when no known name is close. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const meant = nearMiss(name, known);
  return meant === undefined ? "" : ` Did you mean ${show(meant)}?`;
}
