import { hex, signed } from "../../cores/support/numerals.ts";
import type { Emulator } from "../emulator/emulator.ts";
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
import { type Clobber, SavedRegisters } from "./saved-registers.ts";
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

/** A call that has been made, and has yet to run. */
interface Entered {
  target: number;
  passed: CallArguments;
  saved: SavedRegisters | undefined;
  /** What lets the program go on from where it was. */
  resume: { name: string; value: number }[];
}

export function* callProcedure(state: ScenarioState, given: Actions["call"]): Slices<void> {
  const call: Call = typeof given === "string" ? { label: given } : given;
  const { emulator } = state;
  const entered = enter(state, call);
  const budget = budgetOf(call, CALL_MS);
  const { reason } = yield* state.passTo(emulator.endOf(budget), [emulator.cpu.architecture.convention.returnAddress]);
  if (reason !== "breakpoint") throw neverHappened(state, `${spellCall(call, emulator)} did not return`, budget, []);

  const wrong = [...checkResults(state, asList(call.returns), entered.passed), ...entered.passed.check()];
  const clobbers = entered.saved ? yield* entered.saved.clobbers() : [];
  state.lastCalled = entered.target;
  if (wrong.length + clobbers.length > 0) throw failureOfCall(call, wrong, clobbers, emulator);
  for (const { name, value } of entered.resume) emulator.setRegister(name, value);
}

function enter(state: ScenarioState, call: Call): Entered {
  const { emulator } = state;
  const { architecture } = emulator.cpu;
  const { stackPointer, returnRegister, returnAddress } = architecture.convention;
  const target = emulator.addressOf(numberOf(call.label, emulator));
  const bank = bankMeant(call.label, target, emulator);
  if (!isPagedIn(bank, target, emulator))
    throw new UsageError(
      `\`${call.label}\` is in bank ${bank}, which is not switched in; first run the code that switches that bank in`,
    );
  const current = (name: string): Entered["resume"][number] => ({ name, value: emulator.register(name) });
  const passed = new CallArguments(state, call);
  const callersStack = current(stackPointer);
  setRegisters(emulator, call.registers ? [...Object.entries(call.registers), ...passed.registers] : passed.registers);

  const before = new Map<string, number>();
  const kept = call.convention === false ? [] : [stackPointer, ...architecture.convention.saved];
  for (const name of kept.concat(call.keeps ?? []))
    before.set(registerNamed(architecture, name).name, emulator.register(name));
  const resume = [current(architecture.programCounter)];
  if (returnRegister) resume.push(current(returnRegister));
  if (passed.usesStack) resume.push(callersStack);
  emulator.give({ kind: "call", target, returnTo: returnAddress });
  const saved = before.size > 0 ? new SavedRegisters(emulator, before) : undefined;
  state.startMeasuring();
  state.beginWait();
  return { target, passed, saved, resume };
}

function failureOfCall(
  call: Call,
  wrong: readonly Found[],
  clobbers: readonly Clobber[],
  emulator: Emulator,
): StepFailed {
  const spelt = spellCall(call, emulator);
  const blamed = clobbers.flatMap(({ lines }) => lines);
  return new StepFailed(
    [
      ...wrong.map((each) => ({ ...each, message: `after ${spelt}, ${each.message}` })),
      ...clobbers.map(({ mismatch }) => ({ ...mismatch, message: `${spelt} ${mismatch.message}`, path: [] })),
    ],
    blamed.length > 0 ? blamed : undefined,
  );
}

function checkResults(state: ScenarioState, results: readonly Result[], passed: CallArguments): Found[] {
  if (results.length === 0) return [];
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
  const whole = results.filter((each) => !isReal(each));
  const placed = [
    ...inRegisters(whole, convention.results, "results"),
    ...inRegisters(results.filter(isReal), convention.floatResults ?? [], "float results"),
  ];
  return placed.flatMap(checkOne).map((each) => ({ ...each, path: ["returns"] }));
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
      state.stubbedCalls.push(`the stub for ${label}(${args.join(", ")}) returned ${results.join(", ") || "nothing"}`);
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
