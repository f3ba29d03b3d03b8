import { isRecord } from "../machines/json.ts";
import { anyObject, is, ruled } from "../machines/props.ts";
import { Findings, readFields } from "../machines/validation.ts";

const having = (rule: string, ...methods: string[]) =>
  is.optional(
    ruled(rule, (value) => isRecord(value) && methods.every((name) => isFunction(value[name]))),
  );

const isFunction = (value: unknown): boolean => typeof value === "function";
const callback = is.optional(ruled("must be a function", isFunction));

const optionFields = {
  frames: having("must be an Observable of seconds", "subscribe"),
  adapter: having(
    "must have the methods getMeshWorldPosition and setMeshPosition",
    "getMeshWorldPosition",
    "setMeshPosition",
  ),
  mechanics: is.optional(is.listOf(anyObject)),
  onWarning: callback,
  onError: callback,
};

export function checkOptions(options: unknown): void {
  const findings = new Findings();
  readFields(optionFields, options, { where: "Options", unknownKeys: "refuse", findings });
  findings.refuse("The options are not valid.");
}
