import type { GenericIssue } from "valibot";
import { PlayfieldError } from "./error.ts";
import { isRecord } from "./json.ts";
import { parseFields, type Checked, type Fields } from "./props.ts";
import { didYouMean, nearMiss, show } from "./wording.ts";

/** What was found wrong while reading input, so that one error can list it all. */
export class Findings {
  readonly problems: string[] = [];
  readonly warnings: string[] = [];

  /** Throws the problems, if there are any. */
  refuse(summary: string): void {
    if (this.problems.length > 0) throw new PlayfieldError(summary, this.problems);
  }
}

interface Reading {
  /** What each problem starts with. */
  where: string;
  /** What becomes of a key that is neither a field nor a near miss of one. */
  unknownKeys: "refuse" | "warn" | "ignore";
  findings: Findings;
}

/** Checks `value` against `fields`. Undefined if that found a problem. */
export function readFields<F extends Fields>(
  fields: F,
  value: unknown,
  reading: Reading,
): Checked<F> | undefined {
  const { where, unknownKeys, findings } = reading;
  const before = findings.problems.length;
  if (isRecord(value)) noteUnknownKeys(fields, value, reading);
  const result = parseFields(fields, value);
  for (const issue of result.issues ?? []) {
    findings.problems.push(describeIssue(where, issue, unknownKeys !== "ignore"));
  }
  return findings.problems.length === before ? (result.output as Checked<F>) : undefined;
}

/** The same for input that stands alone: its problems are thrown under `summary`. */
export function readOrRefuse<F extends Fields>(
  fields: F,
  value: unknown,
  { summary, ...reading }: Omit<Reading, "findings"> & { summary: string },
): Checked<F> {
  const findings = new Findings();
  const checked = readFields(fields, value, { ...reading, findings });
  findings.refuse(summary);
  return checked!;
}

export function checkOptions(fields: Fields, options: unknown, summary: string): void {
  readOrRefuse(fields, options, { where: "Options", unknownKeys: "refuse", summary });
}

export function noteUnknownKeys(
  fields: Fields,
  value: Record<string, unknown>,
  { where, unknownKeys, findings: { problems, warnings } }: Reading,
): void {
  for (const key of Object.keys(value)) {
    if (Object.hasOwn(fields, key)) continue;
    const names = Object.keys(fields);
    const meant = nearMiss(key, names);
    const unknown = `${where}: unknown prop ${show(key)}, set to ${show(value[key])}.`;
    if (meant !== undefined) problems.push(`${unknown} Did you mean "${meant}"?`);
    else if (unknownKeys === "refuse") problems.push(`${unknown} Use ${names.join(", ")}.`);
    else if (unknownKeys === "warn") warnings.push(`${unknown} It is ignored.`);
  }
}

function describeIssue(where: string, issue: GenericIssue, hasDefaults: boolean): string {
  const { input: found, path, message: rule } = issue;
  const subject = path ? `${where}: ${path.map(({ key }) => String(key)).join(".")}` : where;
  let advice = adviceOn(found, issue);
  if (found === null && hasDefaults) {
    advice = path
      ? " Write a value, or leave it out for the default."
      : " Write {} for the defaults.";
  }
  return `${subject} is ${found === undefined ? "missing" : show(found)}, but ${rule}.${advice}`;
}

const isQuoted = (value: unknown): boolean =>
  typeof value === "string" && /^(-?\.?\d[\d.e+-]*|true|false|null|\[.*\])$/i.test(value);

function adviceOn(found: unknown, { type, expected }: GenericIssue): string {
  if (isQuoted(found)) return ` Write ${(found as string).slice(0, 80)} without quotes.`;
  if (type === "picklist" && typeof found === "string") {
    return didYouMean(found, expected!.match(/(?<=[( ]")[^"]*/g) ?? []);
  }
  const hasQuoted = typeof found === "object" && Object.values(found ?? {}).some(isQuoted);
  return hasQuoted ? " Write the numbers without quotes." : "";
}
