import type { Range } from "../../cores/cpu.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { bankMeant, isPagedIn, numberOf } from "../emulator/expression.ts";
import { UsageError, unknownName } from "../errors.ts";
import { trackExpression } from "./tracked-expression.ts";

/** A line of the main file unless `file` is given, or an address: a number, a label or an expression. */
export type Place = { line: number; file?: string } | { address: number | string };

/** With a `condition` it stops only while that holds. A condition alone stops when it comes to hold. */
export type Breakpoint =
  | (Place & { condition?: string })
  | { read: number | string; size?: number; condition?: string }
  | { write: number | string; size?: number; condition?: string }
  | { change: string; condition?: string }
  | { condition: string };

/** A breakpoint in the terms of one machine. */
export interface Trigger {
  breakpoint: Breakpoint;
  addresses?: readonly number[];
  reads?: Range;
  writes?: Range;
  value?: () => number;
  holds?: () => number;
}

/** Throws a `UsageError` if it names something that the program does not have. */
export function triggerFor(breakpoint: Breakpoint, emulator: Emulator): Trigger {
  if (emulator.machine.lines) {
    if ("line" in breakpoint && breakpoint.condition === undefined)
      return { breakpoint, addresses: addressesOf(breakpoint, emulator) };
    throw new UsageError(`on the ${emulator.machine.description.title}, a breakpoint is a line, and has no condition`);
  }
  const { wordUnits } = emulator.cpu.architecture;
  const holds = breakpoint.condition === undefined ? undefined : trackExpression(breakpoint.condition, emulator);
  const trigger = { breakpoint, holds };
  const onlyWhile = (inBank: () => boolean): Trigger => ({
    breakpoint,
    holds: () => (inBank() ? (holds?.() ?? 1) : 0),
  });
  if ("line" in breakpoint || "address" in breakpoint) {
    const isThere = testFor(breakpoint, emulator);
    return { ...onlyWhile(() => isThere(emulator.cpu.pc)), addresses: addressesOf(breakpoint, emulator) };
  }
  if ("read" in breakpoint || "write" in breakpoint) {
    const [access, address] = "read" in breakpoint ? ["reads", breakpoint.read] : ["writes", breakpoint.write];
    const range = rangeOf(address, breakpoint.size ?? wordUnits, emulator);
    const bank = bankMeant(address, range.start, emulator);
    return { ...onlyWhile(() => isPagedIn(bank, range.start, emulator)), [access]: range };
  }
  if ("change" in breakpoint) return { ...trigger, value: trackExpression(breakpoint.change, emulator) };
  if (holds) return { ...trigger, value: () => (holds() ? 1 : 0) };
  throw new UsageError("a breakpoint needs one of `line`, `address`, `read`, `write`, `change` and `condition`");
}

export function rangeOf(address: number | string, size: number, emulator: Emulator): Range {
  if (!Number.isInteger(size) || size < 1) throw new UsageError(`a size is a whole number above 0, not ${size}`);
  const start = emulator.addressOf(numberOf(address, emulator));
  return { start, end: start + size };
}

/** Where a place's code begins. A line with none stands for the next that has some. */
export function addressesOf(place: Place, emulator: Emulator): number[] {
  return startsOf(place, emulator).map(({ address }) => address);
}

/** Whether an address is where a place's code begins, with the right bank there now. */
export function testFor(place: Place, emulator: Emulator): (address: number) => boolean {
  const starts = startsOf(place, emulator);
  return (at) => starts.some(({ address, bank }) => address === at && isPagedIn(bank, at, emulator));
}

function startsOf(place: Place, emulator: Emulator): { address: number; bank?: number }[] {
  if ("address" in place) {
    const address = rangeOf(place.address, 1, emulator).start;
    return [{ address, bank: bankMeant(place.address, address, emulator) }];
  }
  const { sources, sourceMap } = emulator.program;
  const { line, file = Object.keys(sources)[0] } = place;
  if (file === undefined) throw new UsageError("the program has no source; give an address instead of a line");
  if (!Object.hasOwn(sources, file)) throw unknownName(`the program has no file ${file}`, file, Object.keys(sources));
  const traced = emulator.machine.lines?.addressOf({ file, line });
  if (traced !== undefined) return [{ address: traced }];
  const later = sourceMap.filter((span) => span.kind === "code" && span.file === file && span.line >= line);
  if (later.length === 0) throw new UsageError(`${file} has no instruction at line ${line} or after it`);
  const first = later.reduce((least, span) => Math.min(least, span.line), Number.POSITIVE_INFINITY);
  return later
    .filter((span) => span.line === first)
    .map(({ address, bank }) => ({ address: emulator.source.pastPrologue(address), bank }))
    .filter(({ address, bank }) => beginsLine(address, emulator, bank));
}

/** Whether an address is that of the first instruction of a source line. A compiled function's prologue begins none. */
export function beginsLine(address: number, { source }: Emulator, bank?: number): boolean {
  const span = source.spanAt(address, bank);
  const body = source.functionAt(address)?.body ?? -1;
  if (span && address <= body) return address === body;
  if (span?.address !== address) return false;
  const before = source.spanAt(address - 1, bank);
  return before?.kind !== "code" || before.line !== span.line || before.file !== span.file;
}
