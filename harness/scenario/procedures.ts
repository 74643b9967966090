import { hex, signed } from "../../cores/support/numerals.ts";
import { bankMeant, isPagedIn, numberOf } from "../emulator/expression.ts";
import { registerNamed } from "../emulator/names.ts";
import { UsageError } from "../errors.ts";
import type { Slices } from "../slices.ts";
import { asList, countKeys } from "../spec/fields.ts";
import type { Call, Result } from "../spec/procedure-fields.ts";
import type { Actions } from "../spec/schema.ts";
import { CallArguments, spellCall } from "./call-arguments.ts";
import { showArgument, valueTest } from "./matcher.ts";
import { memoryEntry } from "./memory.ts";
import { checkRegister, setRegisters } from "./registers.ts";
import { type Found, type Mismatch, StepFailed } from "./results.ts";
import { SavedRegisters } from "./saved-registers.ts";
import type { ScenarioState } from "./state.ts";
import { budgetOf, neverHappened } from "./waiting.ts";

const CALL_MS = 1000;
const SHOWN_STUB_CALLS = 3;

/** A compiled program's start-up code sets up its variables and its library, so that must run before a spec uses them. */
export function* runStartUpCode(state: ScenarioState): Slices<void> {
  const { emulator } = state;
  const main = emulator.instructions === 0 && emulator.program.debugInfo?.functions.find(({ name }) => name === "main");
  if (!main || emulator.cpu.pc === main.address) return;
  const budget = { ms: CALL_MS };
  state.beginWait();
  const { reason } = yield* state.passTo(emulator.endOf(budget), [main.address]);
  if (reason !== "breakpoint") throw neverHappened(state, "the program did not reach `main`", budget, []);
}

export function* callProcedure(state: ScenarioState, given: Actions["call"]): Slices<void> {
  const call: Call = typeof given === "string" ? { label: given } : given;
  const { emulator } = state;
  const { cpu } = emulator;
  const { convention, programCounter } = cpu.architecture;
  const target = emulator.addressOf(numberOf(call.label, emulator));
  const bank = bankMeant(call.label, target, emulator);
  if (!isPagedIn(bank, target, emulator))
    throw new UsageError(
      `\`${call.label}\` is in bank ${bank}, which is not switched in; first run code that does that`,
    );
  const valuesOf = (names: readonly string[]): [string, number][] =>
    names.map((name) => [name, emulator.register(name)]);
  const passed = new CallArguments(state, call);
  const movesStack = passed.registers.some(([name]) => name === convention.stackPointer);
  const callersStack = valuesOf(movesStack ? [convention.stackPointer] : []);
  setRegisters(emulator, [...Object.entries(call.registers ?? {}), ...passed.registers]);

  const kept = [
    ...(call.convention === false ? [] : [convention.stackPointer, ...convention.saved]),
    ...(call.keeps ?? []),
  ];
  const before = new Map(valuesOf(kept.map((name) => registerNamed(cpu.architecture, name).name)));
  const resume = [...valuesOf([programCounter, ...asList(convention.returnRegister)]), ...callersStack];
  emulator.give({ kind: "call", target, returnTo: convention.returnAddress });
  const saved = before.size > 0 ? new SavedRegisters(emulator, before) : undefined;
  state.startMeasuring();
  const budget = budgetOf(call, CALL_MS);
  state.beginWait();
  const { reason } = yield* state.passTo(emulator.endOf(budget), [convention.returnAddress]);
  if (reason !== "breakpoint") throw neverHappened(state, `${spellCall(call, emulator)} did not return`, budget, []);

  const wrong = [...checkResults(state, asList(call.returns), passed), ...passed.check()];
  const clobbers = saved ? yield* saved.clobbers() : [];
  state.lastCalled = target;
  if (wrong.length + clobbers.length === 0) {
    for (const [name, value] of resume) emulator.setRegister(name, value);
    return;
  }
  const spelt = spellCall(call, emulator);
  const blamed = clobbers.flatMap(({ lines }) => lines);
  throw new StepFailed(
    [
      ...wrong.map((each) => ({ ...each, message: `after ${spelt}, ${each.message}` })),
      ...clobbers.map(({ mismatch }) => ({ ...mismatch, message: `${spelt} ${mismatch.message}`, path: [] })),
    ],
    blamed.length > 0 ? blamed : undefined,
  );
}

function checkResults(state: ScenarioState, results: readonly Result[], passed: CallArguments): Found[] {
  const { emulator, answers, spec } = state;
  const { convention } = emulator.cpu.architecture;
  const isReal = (result: Result): boolean => typeof result === "object" && countKeys(result, ["float", "double"]) > 0;
  const checkOne = ([name, result]: [string, Result]): Mismatch[] => {
    if (typeof result === "object" && "argument" in result)
      return checkRegister(name, passed.addressOf(result.argument) + (result.offset ?? 0), emulator);
    if (typeof result !== "object" || !("string" in result))
      return checkRegister(name, answers.inRegister(emulator, name, result), emulator);
    const address = emulator.register(name);
    const { label } = registerNamed(emulator.cpu.architecture, name);
    const where = { address, name: `the memory that ${label} points to (${hex(address, 4)})` };
    return asList(memoryEntry(emulator, where, answers.inMemory(emulator, address, result), spec.legend).check());
  };
  return [
    ...inRegisters(
      results.filter((each) => !isReal(each)),
      convention.results,
      "results",
    ),
    ...inRegisters(results.filter(isReal), convention.floatResults ?? [], "float results"),
  ]
    .flatMap(checkOne)
    .map((each) => ({ ...each, path: ["returns"] }));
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
  const address = emulator.addressOf(numberOf(label, emulator));
  state.stub({ address, bank: bankMeant(label, address, emulator) }, () => {
    // No instruction of the procedure runs, so these would otherwise never see that it was called.
    for (const observer of [state.stack, state.trace]) observer?.execute(emulator.cpu.pc);
    const answer = answers.find(({ tests }) => tests.every(([name, test]) => test.matches(emulator.register(name))));
    const results = asList(answer?.returns ?? returns);
    if (state.stubbedCalls.length < SHOWN_STUB_CALLS) {
      const args = convention.arguments
        .slice(0, argumentCount)
        .map((name) => showArgument(signed(emulator.register(name), registerNamed(architecture, name).bits), emulator));
      state.stubbedCalls.push(
        `the stand-in for ${label}(${args.join(", ")}) returned ${results.join(", ") || "nothing"}`,
      );
    }
    setRegisters(emulator, inRegisters(results, convention.results, "results"));
    emulator.give({ kind: "return" });
  });
}

function inRegisters<Item>(items: readonly Item[], registers: readonly string[], what: string): [string, Item][] {
  if (items.length > registers.length)
    throw new UsageError(`this CPU has registers for only ${registers.length} ${what}`);
  return items.map((item, index) => [registers[index], item]);
}
