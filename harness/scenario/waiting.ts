import { LIMITS } from "../../cores/limits.ts";
import type { Budget, Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { withHint } from "../errors.ts";
import type { Slices } from "../slices.ts";
import { asserted, type Expectations } from "../spec/expectations.ts";
import type { KeyPath } from "../spec/problems.ts";
import type { Actions } from "../spec/schema.ts";
import { findLoop, whereabouts } from "./blame.ts";
import { check, holds } from "./check.ts";
import { type Found, StepFailed } from "./results.ts";
import type { ScenarioState } from "./state.ts";
import { Tries } from "./tries.ts";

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
  const goals = addressesWaitedFor(until, emulator);
  const onlyAtGoals = needsLabel(until);
  let reached = false;
  if (!onlyAtGoals && holds(until, state, specPath)) return;
  const tries = new Tries(until, run.every, emulator.machine.console);
  state.beginWait();
  for (let goesOn = true; goesOn; ) {
    const target = onlyAtGoals ? end : Math.min(end, emulator.endOf(tries.interval));
    const { reason } = yield* state.passTo(target, goals);
    const atGoal = reason === "breakpoint";
    goesOn = (atGoal || (target < end && (reason === "budget" || reason === "halted"))) && !state.printedTooMuch;
    if ((!onlyAtGoals || atGoal) && (tries.isDue() || !goesOn) && holds(until, state, specPath)) return;
    reached ||= atGoal;
  }
  const goal =
    until.label === undefined
      ? describeWait(until)
      : reached
        ? `\`${until.label}\` was reached, but the other expectations were not met there`
        : `\`${until.label}\` was not reached`;
  const details = [...check(until, state, specPath)].filter(({ path }) => path[0] !== "label");
  const placed = details.map((each) => ({ ...each, path: ["until", ...each.path] }));
  throw neverHappened(state, goal + tries.remark, budget, ["until"], placed);
}

/** Those of the labels that the expectations ask the program to be at. */
export function addressesWaitedFor(until: Expectations, emulator: Emulator): number[] {
  return asserted(until).flatMap(({ label }) =>
    label === undefined ? [] : emulator.addressOf(numberOf(label, emulator)),
  );
}

function describeWait(until: Expectations): string {
  const isOnlyExit = until.status === "exited" && Object.keys(until).length === 1;
  return isOnlyExit ? "the program did not exit" : "what this step waits for did not happen";
}

function needsLabel({ label, any }: Expectations): boolean {
  return label !== undefined || (any?.every(needsLabel) ?? false);
}

/** Says why a wait ended without its goal: the program ended, or the budget did while it went round a loop. */
export function neverHappened(
  state: ScenarioState,
  goal: string,
  budget: Budget,
  path: KeyPath,
  details: Found[] = [],
): StepFailed {
  const { emulator } = state;
  const { fault } = emulator;
  const [[unit, amount]] = Object.entries(budget);
  const loop = findLoop(emulator);
  const spent = state.printedTooMuch
    ? `: the program printed more than ${LIMITS.waitCharacters} characters`
    : ` within ${amount} ${unit}`;
  const causes = {
    running: `${spent}${loop ? `; ${loop.summary}` : ""}`,
    halted: ": the program halted",
    exited: ": the program exited",
    faulted: withHint(`: the program faulted: ${fault?.message}`, fault?.hint),
    input: ": the program is waiting for console input",
  };
  return new StepFailed(
    [{ message: goal + causes[emulator.status], path }, ...details],
    loop?.lines.length ? loop.lines : whereabouts(emulator),
  );
}
