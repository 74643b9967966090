import { signed } from "../../cores/support/numerals.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { registerNamed } from "../emulator/names.ts";
import { UsageError } from "../errors.ts";
import type { Slices } from "../slices.ts";
import { asList } from "../spec/fields.ts";
import type { Actions } from "../spec/schema.ts";
import { findClobber } from "./blame.ts";
import { checkRegister } from "./check.ts";
import { showValue, valueTest } from "./matcher.ts";
import { type Found, type GuestLine, StepFailed } from "./results.ts";
import type { ScenarioState } from "./state.ts";
import { budgetOf, neverHappened } from "./waiting.ts";

const CALL_MS = 1000;
const SHOWN_STUB_CALLS = 3;

/** A wrong call. To find the lines to blame takes a second machine, which cannot be started within a slice. */
export class CallFailed extends Error {
  readonly explain: (signal?: AbortSignal) => Promise<StepFailed>;

  constructor(explain: CallFailed["explain"]) {
    super();
    this.explain = explain;
  }
}

export function* callProcedure(state: ScenarioState, given: Actions["call"]): Slices<void> {
  const call = typeof given === "string" ? { label: given } : given;
  const { emulator } = state;
  const { cpu } = emulator;
  const { convention } = cpu.architecture;
  const target = emulator.addressOf(numberOf(call.label, emulator));
  const args = inRegisters(call.args ?? [], convention.arguments, "arguments");
  setRegisters(emulator, [...Object.entries(call.registers ?? {}), ...args]);

  const kept = [
    ...(call.convention === false ? [] : [convention.stackPointer, ...convention.saved]),
    ...(call.keeps ?? []),
  ];
  const before = kept.map((name) => ({ ...registerNamed(cpu.architecture, name), value: emulator.register(name) }));
  const resume = [cpu.architecture.programCounter, ...asList(convention.returnRegister)].map(
    (name) => [name, emulator.register(name)] as const,
  );
  const start = emulator.cycles;
  emulator.give({ kind: "call", target, returnTo: convention.returnAddress });
  state.startMeasuring();
  const budget = budgetOf(call, CALL_MS);
  const { reason } = yield* state.passTo(emulator.endOf(budget), [convention.returnAddress]);
  const spelt = `\`${call.label}${call.args ? `(${call.args.join(", ")})` : ""}\``;
  if (reason !== "breakpoint") throw neverHappened(emulator, `${spelt} did not return`, budget, []);

  const mismatches: Found[] = inRegisters(asList(call.returns), convention.results, "results").flatMap(
    ([name, matcher]) =>
      checkRegister(name, matcher, emulator).map((each) => ({
        ...each,
        message: `after ${spelt}, ${each.message}`,
        path: ["returns"],
      })),
  );
  const changed = before.filter(({ name, value }) => emulator.register(name) !== value);
  state.lastCalled = target;
  if (mismatches.length === 0 && changed.length === 0) return setRegisters(emulator, resume);
  throw new CallFailed(async (signal) => {
    const blamed: GuestLine[] = [];
    for (const { name, label, bits, value } of changed) {
      const lines = await findClobber(emulator, start, name, signal);
      blamed.push(...lines.map((line) => ({ ...line, role: `${label} ${line.role}` })));
      mismatches.push({
        message: `${spelt} did not restore ${label}${lines.length > 0 ? `, which line ${lines[0].line} changed` : ""}`,
        expected: showValue(value, bits),
        actual: showValue(emulator.register(name), bits),
        path: [],
      });
    }
    return new StepFailed(mismatches, blamed.length > 0 ? blamed : undefined);
  });
}

export function stubProcedure(state: ScenarioState, { label, returns, when = [] }: Actions["stub"]): void {
  const { emulator } = state;
  const { architecture } = emulator.cpu;
  const { convention } = architecture;
  const answers = when.map((each) => ({
    returns: each.returns,
    tests: inRegisters(each.args, convention.arguments, "arguments").map(
      ([name, matcher]) => [name, valueTest(matcher, emulator, registerNamed(architecture, name).bits)] as const,
    ),
  }));
  const argumentCount = Math.max(0, ...when.map(({ args }) => args.length));
  state.stub(emulator.addressOf(numberOf(label, emulator)), () => {
    // The call has pushed its return address, which the gauge would otherwise never see.
    state.stack?.execute(emulator.cpu.pc);
    const answer = answers.find(({ tests }) => tests.every(([name, test]) => test.matches(emulator.register(name))));
    const results = asList(answer?.returns ?? returns);
    if (state.stubbedCalls.length < SHOWN_STUB_CALLS) {
      const args = convention.arguments
        .slice(0, argumentCount)
        .map((name) => signed(emulator.register(name), registerNamed(architecture, name).bits));
      state.stubbedCalls.push(
        `the stand-in for ${label}(${args.join(", ")}) returned ${results.join(", ") || "nothing"}`,
      );
    }
    setRegisters(emulator, inRegisters(results, convention.results, "results"));
    emulator.give({ kind: "return" });
  });
}

/** All the values are worked out before any register changes. */
export function setRegisters(emulator: Emulator, entries: readonly (readonly [string, number | string])[]): void {
  const values = entries.map(([name, value]) => {
    const test = valueTest(value, emulator, registerNamed(emulator.cpu.architecture, name).bits);
    return [name, test.example()] as const;
  });
  for (const [name, value] of values) if (value !== undefined) emulator.setRegister(name, value);
}

function inRegisters<Item>(items: readonly Item[], registers: readonly string[], what: string): [string, Item][] {
  if (items.length > registers.length)
    throw new UsageError(`this CPU has registers for only ${registers.length} ${what}`);
  return items.map((item, index) => [registers[index], item]);
}
