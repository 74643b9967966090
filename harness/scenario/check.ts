import { pathBeside } from "../../cores/support/files.ts";
import { checkModel } from "../analysis/check.ts";
import { bankMeant, isPagedIn, numberOf, operandsOf } from "../emulator/expression.ts";
import { UsageError } from "../errors.ts";
import { sizeInBytes } from "../program/source-index.ts";
import type { Expectations } from "../spec/expectations.ts";
import { asList } from "../spec/fields.ts";
import type { KeyPath } from "../spec/problems.ts";
import { checkCalls, checkSounds } from "./check-events.ts";
import { checkCells, checkGolden, checkPicture } from "./check-screen.ts";
import { checkConsole, checkFile, checkScreenText } from "./check-text.ts";
import { checkCode, checkRan } from "./code-rules.ts";
import { checkValue, differs, showArgument } from "./matcher.ts";
import { memoryEntry } from "./memory.ts";
import { checkRegister } from "./registers.ts";
import type { Found, Mismatch } from "./results.ts";
import type { ScenarioState } from "./state.ts";

type Wanted = Required<Omit<Expectations, "when" | "rule">>;
/** A check may add to the path, to point at one entry of its own. */
type Findings = Iterable<Mismatch & { path?: KeyPath }>;
type Checks = { [Name in keyof Wanted]: (wanted: Wanted[Name], state: ScenarioState, specPath: string) => Findings };

/** What differs from the expectations, found lazily, so that asking whether anything does is cheap. */
export function* check(expectations: Expectations, state: ScenarioState, specPath: string): Generator<Found> {
  const { rule } = expectations;
  for (const name of checksDue(expectations, state, specPath)) {
    for (const mismatch of checkOne(name, expectations as Wanted, state, specPath)) {
      const message = rule === undefined ? mismatch.message : `${rule}: ${mismatch.message}`;
      yield { ...mismatch, message, path: [name, ...(mismatch.path ?? [])] };
    }
  }
}

export function holds(expectations: Expectations, state: ScenarioState, specPath: string): boolean {
  return checksDue(expectations, state, specPath).every(
    (name) =>
      checkOne(name, expectations as Wanted, state, specPath)
        [Symbol.iterator]()
        .next().done,
  );
}

/** They come in the order of the schema, so `defines` can guard the use of a label beside it. */
function checksDue(expectations: Expectations, state: ScenarioState, specPath: string): (keyof Wanted)[] {
  if (expectations.when && !holds(expectations.when, state, specPath)) return [];
  return Object.keys(expectations).filter((name) => name in CHECKS) as (keyof Wanted)[];
}

function checkOne<Name extends keyof Wanted>(
  name: Name,
  wanted: Wanted,
  state: ScenarioState,
  specPath: string,
): Findings {
  return CHECKS[name](wanted[name], state, specPath);
}

const CHECKS: Checks = {
  defines: (labels, { emulator }) =>
    asList(labels)
      .filter((label) => emulator.source.symbol(label) === undefined)
      .map((label) => ({ message: `the program has no label \`${label}\`` })),

  edited: (wanted, { isEdited }) =>
    wanted === isEdited ? [] : [{ message: `${isEdited ? "a" : "no"} step has written to a register or to memory` }],

  status: (status, { emulator }) => differs("the status", status, emulator.status),

  exitCode: (matcher, { emulator }) =>
    emulator.status === "exited"
      ? checkValue("the exit code", emulator.machine.exitCode ?? 0, matcher, emulator, 32)
      : differs("the status", "exited", emulator.status),

  *fault(given, { emulator }) {
    const { fault } = emulator;
    if (!fault) return yield* differs("the status", "faulted", emulator.status);
    const { kind = fault.kind, line = fault.line, message = "" } = typeof given === "string" ? { kind: given } : given;
    yield* differs("the fault", kind, fault.kind);
    yield* differs("the fault's line", String(line), String(fault.line));
    if (!fault.message.includes(message))
      yield { message: "the fault has a different message", expected: message, actual: fault.message };
  },

  label(label, { emulator }) {
    const { pc } = emulator.cpu;
    return pc === emulator.addressOf(numberOf(label, emulator)) &&
      isPagedIn(bankMeant(label, pc, emulator), pc, emulator)
      ? []
      : differs("the next instruction", label, emulator.source.describe(pc));
  },

  *tape({ block, moving, blocks }, { emulator }) {
    const player = emulator.tapePlayer;
    const motion = (is: boolean): string => (is ? "moving" : "standing still");
    if (block !== undefined) yield* checkValue("the tape's block", player.position + 1, block, emulator, 32);
    if (moving !== undefined) yield* differs("the tape", motion(moving), motion(player.moving));
    if (blocks)
      yield* differs("the list of blocks", blocks.join(", "), player.blocks.map(({ name }) => name).join(", "));
  },

  *registers(registers, { emulator }) {
    for (const [name, matcher] of Object.entries(registers)) {
      for (const mismatch of checkRegister(name, matcher, emulator)) yield { ...mismatch, path: [name] };
    }
  },

  *memory(memory, { emulator, spec }) {
    for (const [address, contents] of Object.entries(memory)) {
      const mismatch = memoryEntry(emulator, address, contents, spec.legend).check();
      if (mismatch) yield { ...mismatch, path: [address] };
    }
  },

  *that(expressions, { emulator }) {
    for (const expression of asList(expressions)) {
      if (numberOf(expression, emulator) !== 0) continue;
      yield {
        message: `\`${expression}\` is false`,
        // A `when` fails on most frames, and nobody reads this then.
        get actual(): string | undefined {
          const operands = [...operandsOf(expression, emulator)];
          return operands.map(([name, value]) => `${name} = ${showArgument(value, emulator)}`).join(", ") || undefined;
        },
      };
    }
  },

  *neverFalls(expressions, state) {
    for (const expression of asList(expressions)) {
      const value = numberOf(expression, state.emulator);
      const last = state.exchange(expression, value) ?? value;
      if (value >= last || value === 0) continue;
      // `any` asks again, to explain its failure.
      state.exchange(expression, last);
      yield { message: `\`${expression}\` has fallen from ${last} to ${value}` };
    }
  },

  *evaluate(values, { emulator: { machine } }) {
    if (!machine.evaluate)
      throw new UsageError(`the ${machine.description.title} cannot evaluate expressions; use \`that\``);
    for (const [expression, wanted] of Object.entries(values)) {
      const actual = machine.evaluate(expression);
      // YAML reads the guest's `True` as its own `true`.
      if (typeof wanted === "boolean" && actual.toLowerCase() === String(wanted)) continue;
      for (const mismatch of differs(`\`${expression}\``, String(wanted), actual))
        yield { ...mismatch, path: [expression] };
    }
  },

  console: (given, { emulator }) => checkConsole(emulator, given),

  *files(files, { emulator }) {
    for (const [name, given] of Object.entries(files)) {
      for (const mismatch of checkFile(emulator, name, given)) yield { ...mismatch, path: [name] };
    }
  },

  text: (given, { emulator }) => checkScreenText(emulator, given),

  *cells(given, state) {
    for (const [index, each] of asList(given).entries()) {
      for (const mismatch of checkCells(state, each)) yield { ...mismatch, path: Array.isArray(given) ? [index] : [] };
    }
  },

  picture: (given, state, specPath) =>
    typeof given === "string"
      ? checkGolden(state, pathBeside(specPath, given))
      : checkPicture(state.recall(given.like).frame, state.emulator.frame(), `\`${given.like}\``),

  sounds: (given, { sounds }) => checkSounds(sounds, given),
  calls: (given, { emulator, calls }) => checkCalls(emulator, calls, given),
  code: (rules, state) => checkCode(state, rules),
  ran: (rules, state) => checkRan(state, rules),
  size: (matcher, { emulator }) => checkValue("the size in bytes", sizeInBytes(emulator.program), matcher, emulator),
  cycles: (matcher, { emulator, origin }) =>
    checkValue("the cycle count", emulator.cycles - origin.cycles, matcher, emulator),

  instructions: (matcher, { emulator, origin }) =>
    checkValue("the instruction count", emulator.instructions - origin.instructions, matcher, emulator),

  stackDepth(matcher, { emulator, stack }) {
    if (!stack) throw new UsageError(`the ${emulator.machine.description.title} has no stack to measure`);
    return checkValue("the stack's depth", stack.maximum, matcher, emulator);
  },

  pipeline: (given, state) => checkModel("pipeline", given, state),
  cache: (given, state) => checkModel("cache", given, state),

  not: (inner, state, specPath) =>
    holds(inner, state, specPath)
      ? [{ message: `this is true, but should be false: ${JSON.stringify(inner).slice(0, 200)}` }]
      : [],

  *all(parts, state, specPath) {
    for (const [index, each] of parts.entries()) {
      for (const found of check(each, state, specPath)) yield { ...found, path: [index, ...found.path] };
    }
  },

  *any(choices, state, specPath) {
    if (choices.some((each) => holds(each, state, specPath))) return;
    yield { message: `none of the ${choices.length} choices in \`any\` is true` };
    for (const each of choices.slice(0, 3)) yield check(each, state, specPath).next().value;
  },
};
