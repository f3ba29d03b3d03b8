import * as z from "zod/mini";
import { isRecord } from "../machines/json.ts";
import { is } from "../machines/props.ts";
import { Findings, readFields } from "../machines/validation.ts";

const having = (rule: string, ...methods: string[]) =>
  is.optional(
    z.custom(
      (value) => isRecord(value) && methods.every((name) => typeof value[name] === "function"),
      rule,
    ),
  );

const callback = is.optional(
  z.custom((value) => typeof value === "function", "must be a function"),
);

const optionFields = {
  frames: having("must be an Observable of seconds", "subscribe"),
  adapter: having(
    "must have the methods getMeshWorldPosition and setMeshPosition",
    "getMeshWorldPosition",
    "setMeshPosition",
  ),
  mechanics: is.optional(is.listOf(z.unknown())),
  onWarning: callback,
  onError: callback,
};

export function checkOptions(options: unknown): void {
  const findings = new Findings();
  readFields(optionFields, options, { where: "Options", unknownKeys: "refuse", findings });
  findings.refuse("The options are not valid.");
}
