import type { Help } from "../../language.ts";
import type { BasicForm } from "../instruction-table.ts";
import { examplesOf, type FormTable } from "./forms.ts";

const RELATIONS: Readonly<Record<string, string>> = {
  eq: "=",
  ne: "differs from",
  lt: "<",
  le: "<=",
  gt: ">",
  ge: ">=",
};

export function helpFor(
  table: FormTable,
  basic: readonly BasicForm[],
  registerPrefix: string,
  pseudoSummary: (name: string) => string,
): Help[] {
  return Array.from(table, ([name, forms]) => ({
    name,
    forms: examplesOf(forms, registerPrefix),
    summary: basic.find((form) => form.name === name)?.summary ?? `${pseudoSummary(name)} (pseudo-instruction)`,
  }));
}

/** `bgtu`, `seqz`, `fge.s` and their like. `left` and `right` are the CPU's names for the two operands. */
export function comparisonSummary(name: string, left: string, right: string): string {
  const unsigned = name.endsWith("u") ? " as unsigned numbers" : "";
  const test = `${left} ${RELATIONS[name.slice(1, 3)]} ${name.endsWith("z") ? "0" : right}${unsigned}`;
  return name[0] === "b" ? `Branch if ${test}` : `rd = 1 if ${test}, else 0`;
}
