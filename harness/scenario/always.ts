/** The `always` rules of a spec. */
import type { Rule } from "../spec/spec.ts";
import { check } from "./check.ts";
import { type Found, StepFailed } from "./results.ts";
import type { ScenarioState } from "./state.ts";

export class RuleBroken extends StepFailed {
  readonly rule: Rule;

  constructor(rule: Rule, [first, ...others]: readonly Found[]) {
    super([{ ...first, message: `an \`always\` rule is broken: ${first.message}` }, ...others]);
    this.rule = rule;
  }
}

/** Throws `RuleBroken` for the first rule that does not hold now. */
export function checkRules(rules: readonly Rule[], state: ScenarioState): void {
  for (const rule of rules) {
    const mismatches = [...check(rule.expectations, state, rule.file.path)];
    if (mismatches.length > 0) throw new RuleBroken(rule, mismatches);
  }
}
