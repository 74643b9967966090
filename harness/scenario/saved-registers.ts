/** Finds the registers that a procedure did not restore, and the lines to blame. */
import type { RegisterInfo } from "../../cores/architecture.ts";
import type { Snapshot } from "../../cores/machine.ts";
import { signed, unsigned } from "../../cores/support/numerals.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { applyInput } from "../emulator/inputs.ts";
import { registerNamed } from "../emulator/names.ts";
import type { Observer } from "../emulator/observers.ts";
import type { Slices } from "../slices.ts";
import { guestLine } from "./blame.ts";
import { showValue } from "./matcher.ts";
import type { GuestLine, Mismatch } from "./results.ts";

/** The bits that are flipped to give a register another value. They leave room to shift it and to add to it. */
const OTHER_BITS = 0x1a5c;
/** A value this far from zero does not come back by chance. */
const SMALL = 4096;
const SLICE_CYCLES = 200_000;

interface Kept extends Pick<RegisterInfo, "name" | "label" | "bits"> {
  before: number;
}

export interface Clobber {
  /** Its message goes on from the name of the call. */
  mismatch: Mismatch;
  lines: GuestLine[];
}

/**
 * A register that ends at its old value may still have been overwritten: a counter in `$s0` ends at 0. The program may
 * depend on the old values, so the call is made with those, and then made again, aside, with other ones.
 */
export class SavedRegisters {
  private readonly emulator: Emulator;
  private readonly kept: Kept[];
  private readonly start: Snapshot;
  private readonly firstInput: number;

  /** `before` has the registers' values by name. The procedure's first instruction must be next. */
  constructor(emulator: Emulator, before: ReadonlyMap<string, number>) {
    this.emulator = emulator;
    this.kept = Array.from(before, ([name, before]) => {
      const { label, bits } = registerNamed(emulator.cpu.architecture, name);
      return { name, label, bits, before };
    });
    this.start = emulator.machine.snapshot();
    this.firstInput = emulator.timeline.inputs.length;
  }

  /** The procedure must have just returned. */
  *clobbers(): Slices<Clobber[]> {
    const { cpu } = this.emulator;
    const found: Clobber[] = [];
    for (const register of this.kept.filter(({ name, before }) => cpu.register(name) !== before)) {
      const { name, before, bits } = register;
      const values = { expected: showValue(before, bits), actual: showValue(cpu.register(name), bits) };
      found.push(yield* this.blame(register, [], "", values));
    }
    const suspects = this.kept.filter((each) => this.mayBeChance(each));
    if (suspects.length === 0) return found;
    const together = yield* this.callAgain(suspects);
    for (const [index, register] of suspects.entries()) {
      if (together?.[index] === otherValue(register)) continue;
      const [after] = (yield* this.callAgain([register])) ?? [];
      const { before } = register;
      // If the call now goes another way, the register is an input, and nothing is proved.
      if (after === undefined || after === otherValue(register) || (after !== before && before !== 0)) continue;
      const remark = `; it ends at its old value, ${showValue(before, register.bits)}, only by chance`;
      found.push(yield* this.blame(register, [register], remark));
    }
    return found;
  }

  /** An address that is loaded again, such as that of a global variable, has been restored on purpose. */
  private mayBeChance({ name, bits, before }: Kept): boolean {
    const { cpu, source } = this.emulator;
    if (name === cpu.architecture.convention.stackPointer || cpu.register(name) !== before) return false;
    return before === 0 || (Math.abs(signed(before, bits)) < SMALL && source.labelAt(before) === undefined);
  }

  private *blame({ name, label }: Kept, altered: Kept[], remark: string, values = {}): Slices<Clobber> {
    const { emulator } = this;
    let original: number | undefined;
    let [value, previous, first, last] = [0, -1, -1, -1];
    const execute = (address: number): void => {
      const now = emulator.cpu.register(name);
      if (original === undefined) original = now;
      else if (now !== value) [first, last] = [value === original ? previous : first, previous];
      [value, previous] = [now, address];
    };
    yield* this.callAgain(altered, { execute }, () => execute(-1));
    const firstLine = guestLine(emulator, first, `${label} changed by`);
    const lastLine = guestLine(emulator, last, `${label} last changed by`);
    const lines = firstLine[0]?.line === lastLine[0]?.line ? firstLine : [...firstLine, ...lastLine];
    const cause = lines.length > 0 ? `, which line ${lines[0].line} changed` : "";
    return { mismatch: { message: `did not restore ${label}${cause}${remark}`, ...values }, lines };
  }

  /** Gives the values that the `altered` registers end at, unless the call then does not return at the same cycle. */
  private *callAgain(altered: readonly Kept[], observer?: Observer, atEnd?: () => void): Slices<number[] | undefined> {
    const { emulator } = this;
    const { machine, cpu, cycles: end } = emulator;
    // The stubs' answers.
    const inputs = emulator.timeline.inputs.slice(this.firstInput);
    let given = 0;
    let progress: Snapshot | undefined = this.start;
    let values: number[] | undefined;
    const slice = (from: Snapshot): Snapshot | undefined => {
      machine.restore(from);
      if (from === this.start) for (const each of altered) cpu.setRegister(each.name, otherValue(each));
      for (const limit = machine.cycles + SLICE_CYCLES; machine.cycles < limit; ) {
        while (inputs[given]?.cycle <= machine.cycles) applyInput(machine, inputs[given++]);
        if (machine.cycles >= end || machine.status !== "running") {
          const returned = machine.cycles === end && cpu.pc === cpu.architecture.convention.returnAddress;
          if (returned) values = altered.map(({ name }) => cpu.register(name));
          atEnd?.();
          return undefined;
        }
        machine.runUntil(Math.min(end, limit, inputs[given]?.cycle ?? end));
      }
      return machine.snapshot();
    };
    while (progress) {
      const from: Snapshot = progress;
      progress = emulator.aside(observer ? [observer] : [], () => slice(from));
      yield;
    }
    return values;
  }
}

function otherValue({ before, bits }: Kept): number {
  return unsigned(before ^ OTHER_BITS, bits);
}
