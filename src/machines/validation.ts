import type * as z from "zod/mini";
import { PlayfieldError } from "./error.ts";
import { isRecord } from "./json.ts";
import { schemaOf, type Checked, type Fields } from "./props.ts";
import { nearMiss, show } from "./wording.ts";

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
  const result = schemaOf(fields).safeParse(value);
  for (const issue of result.error?.issues ?? []) {
    findings.problems.push(describeIssue(where, value, issue, unknownKeys !== "ignore"));
  }
  return findings.problems.length === before ? (result.data as Checked<F>) : undefined;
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

function describeIssue(
  where: string,
  root: unknown,
  issue: z.core.$ZodIssue,
  hasDefaults: boolean,
): string {
  const found = issue.path.reduce<unknown>(
    (parent, key) => (parent as Record<PropertyKey, unknown> | undefined)?.[key],
    root,
  );
  const subject = issue.path.length > 0 ? `${where}: ${issue.path.join(".")}` : where;
  // zod/mini's own message, which a user's schema may leave in place, states no rule.
  const rule = issue.message.startsWith("Invalid input") ? "must fit its schema" : issue.message;
  const omissible = hasDefaults && issue.path.length > 0;
  const nullAdvice = omissible ? " Write a value, or leave it out for the default." : " Write one.";
  const advice = found === null ? nullAdvice : adviceOn(found, issue);
  return `${subject} is ${found === undefined ? "missing" : show(found)}, but ${rule}.${advice}`;
}

const isQuoted = (value: unknown): boolean =>
  typeof value === "string" && /^\s*(-?\.?\d[\d.e+-]*|true|false|null|\[.*\])\s*$/i.test(value);

function adviceOn(found: unknown, issue: z.core.$ZodIssue): string {
  if (isQuoted(found)) return ` Write ${(found as string).trim().slice(0, 80)} without quotes.`;
  if (typeof found === "object" && Object.values(found as object).some(isQuoted)) {
    return " Write the numbers without quotes.";
  }
  const meant =
    issue.code === "invalid_value" &&
    typeof found === "string" &&
    nearMiss(found, issue.values.map(String));
  return meant ? ` Did you mean "${meant}"?` : "";
}
