import { anyFunction, anyObject, hasMethods, is, ruled } from "../machines/props.ts";

const having = (rule: string, ...methods: string[]) =>
  is.optional(ruled(rule, (value) => hasMethods(value, ...methods)));

export const optionFields = {
  frames: having("must be an Observable of seconds", "subscribe"),
  adapter: having(
    "must have the methods getMeshWorldPosition and setMeshPosition",
    "getMeshWorldPosition",
    "setMeshPosition",
  ),
  mechanics: is.optional(is.listOf(anyObject)),
  onWarning: is.optional(anyFunction),
  onError: is.optional(anyFunction),
};
