/** Fills in a random case's `model` placeholders with what the model answer gave. */
import { mapValues } from "../../cores/support/collections.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { registerNamed } from "../emulator/names.ts";
import { UsageError } from "../errors.ts";
import type { Expectations } from "../spec/expectations.ts";
import { type MemoryContents, MODEL, type RegisterCheck, spellReal } from "../spec/fields.ts";
import { DATA_TYPES } from "../spec/procedure-fields.ts";
import { consoleText, writtenText } from "./check-text.ts";
import { isTyped, readContents } from "./memory.ts";
import { readReal } from "./registers.ts";

/** The model answer's own run takes each answer from its machine. Any other run is given them, in the same order. */
export class Answers {
  readonly values: unknown[];
  private readonly recording: boolean;
  private used = 0;

  constructor(given?: readonly unknown[]) {
    this.recording = given === undefined;
    this.values = [...(given ?? [])];
  }

  next<Value>(read: () => Value): Value {
    if (this.recording) this.values.push(read());
    if (this.used === this.values.length) throw new UsageError("this recorded case has too few of the model's results");
    return this.values[this.used++] as Value;
  }

  inRegister(emulator: Emulator, name: string, given: RegisterCheck): RegisterCheck {
    const real = (isDouble: boolean): number | string => this.next(() => spellReal(readReal(emulator, name, isDouble)));
    if (given === MODEL)
      return registerNamed(emulator.cpu.architecture, name).float
        ? { float: real(false) }
        : this.next(() => emulator.register(name));
    if (typeof given !== "object") return given;
    if ("float" in given && given.float === MODEL) return { ...given, float: real(false) };
    return "double" in given && given.double === MODEL ? { ...given, double: real(true) } : given;
  }

  inMemory(emulator: Emulator, address: number | string, given: MemoryContents): MemoryContents {
    if (!isTyped(given)) return given;
    const { count = 1, ...rest } = given;
    const type = DATA_TYPES.find((each) => given[each] === MODEL);
    if (!type) return given;
    return { ...rest, [type]: this.next(() => readContents(emulator, numberOf(address, emulator), type, count)) };
  }

  inExpectations(emulator: Emulator, given: Expectations): Expectations {
    const { machine } = emulator;
    const { console, files, registers, memory, exitCode, evaluate } = given;
    const filled = { ...given };
    if (console) filled.console = this.inText(console, (ignore) => consoleText(emulator, ignore));
    if (files)
      filled.files = mapValues(files, (each, name) => this.inText(each, () => writtenText(emulator, name) ?? ""));
    if (registers) filled.registers = mapValues(registers, (each, name) => this.inRegister(emulator, name, each));
    if (memory) filled.memory = mapValues(memory, (each, address) => this.inMemory(emulator, address, each));
    if (exitCode === MODEL) filled.exitCode = this.next(() => machine.exitCode ?? 0);
    if (evaluate)
      filled.evaluate = mapValues(evaluate, (each, expression) =>
        each === MODEL ? this.next(() => machine.evaluate?.(expression) ?? "") : each,
      );
    return filled;
  }

  private inText<Check extends NonNullable<Expectations["console"]>>(
    given: Check,
    read: (ignore?: readonly string[]) => string,
  ): Check {
    if (typeof given === "string") return given === MODEL ? (this.next(read) as Check) : given;
    return given.equals === MODEL
      ? ({ ...(given as object), equals: this.next(() => read(given.ignore)) } as Check)
      : given;
  }
}
