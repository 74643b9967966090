import type { Budget, Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import type { Slices } from "../slices.ts";
import { asserted, type Expectations } from "../spec/expectations.ts";
import type { KeyPath } from "../spec/problems.ts";
import type { Actions } from "../spec/schema.ts";
import { findLoop, whereabouts } from "./blame.ts";
import { check, holds } from "./check.ts";
import { type Found, StepFailed } from "./results.ts";
import type { ScenarioState } from "./state.ts";

const UNTIL_MS = 10_000;

export function budgetOf(
  { frames, cycles, ms }: Partial<Record<"frames" | "cycles" | "ms", number>>,
  defaultMs: number,
): Budget {
  if (frames !== undefined) return { frames };
  return cycles !== undefined ? { cycles } : { ms: ms ?? defaultMs };
}

export function* runUntil(
  state: ScenarioState,
  run: Actions["run"],
  until: Expectations,
  specPath: string,
): Slices<void> {
  const { emulator } = state;
  const budget = budgetOf(run, UNTIL_MS);
  const end = emulator.endOf(budget);
  const goals = asserted(until).flatMap(({ label }) =>
    label === undefined ? [] : [emulator.addressOf(numberOf(label, emulator))],
  );
  const onlyAtGoals = needsLabel(until);
  let reached = false;
  if (!onlyAtGoals && holds(until, state, specPath)) return;
  for (let goesOn = true; goesOn; ) {
    const target = onlyAtGoals ? end : Math.min(end, emulator.endOf(run.every ? { cycles: run.every } : { frames: 1 }));
    const { reason } = yield* state.passTo(target, goals);
    if ((!onlyAtGoals || reason === "breakpoint") && holds(until, state, specPath)) return;
    goesOn = reason === "breakpoint" || (target < end && (reason === "budget" || reason === "halted"));
    reached ||= reason === "breakpoint";
  }
  const goal =
    until.label === undefined
      ? "this did not come about"
      : reached
        ? `\`${until.label}\` was reached, but the rest did not hold there`
        : `\`${until.label}\` was not reached`;
  const details = [...check(until, state, specPath)].filter(({ path }) => path[0] !== "label");
  throw neverHappened(
    emulator,
    goal,
    budget,
    ["until"],
    details.map((each) => ({ ...each, path: ["until", ...each.path] })),
  );
}

function needsLabel({ label, any }: Expectations): boolean {
  return label !== undefined || (any?.every(needsLabel) ?? false);
}

/** Says why a wait ended without its goal: the program ended, or the budget did while it went round a loop. */
export function neverHappened(
  emulator: Emulator,
  goal: string,
  budget: Budget,
  path: KeyPath,
  details: Found[] = [],
): StepFailed {
  const [[unit, amount]] = Object.entries(budget);
  const loop = findLoop(emulator);
  const causes = {
    running: ` within ${amount} ${unit}${loop ? `; ${loop.summary}` : ""}`,
    halted: ": the program halted",
    exited: ": the program exited",
    faulted: `: the program faulted: ${emulator.fault?.message}`,
    input: ": the program is waiting for console input",
  };
  return new StepFailed(
    [{ message: goal + causes[emulator.status], path }, ...details],
    loop?.lines.length ? loop.lines : whereabouts(emulator),
  );
}
