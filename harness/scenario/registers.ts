/** Writes and checks registers as a spec gives them: whole numbers, floats and doubles. */

import type { RegisterInfo } from "../../cores/architecture.ts";
import { mapValues } from "../../cores/support/collections.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { registerNamed } from "../emulator/names.ts";
import { UsageError } from "../errors.ts";
import { type Matcher, REAL_SPELLING, type RealCheck, type RegisterCheck, realOf } from "../spec/fields.ts";
import { checkValue, differs, isNear, showReal, valueTest } from "./matcher.ts";
import type { Mismatch } from "./results.ts";

/** Below this a float holds every whole number exactly, and the same bits would be no float that anybody means. */
const EXACT_IN_FLOAT = 2 ** 24;

interface Write {
  name: string;
  value: number;
}

const bits = new DataView(new ArrayBuffer(8));

/** All the values are worked out before any register changes. */
export function setRegisters(emulator: Emulator, entries: readonly (readonly [string, RegisterCheck])[]): void {
  const writes: Write[] = [];
  for (const [name, given] of entries) {
    const register = registerNamed(emulator.cpu.architecture, name);
    const real = asReal(register, given);
    const value = real ? undefined : valueTest(asBits(register, given), emulator, register.bits).example();
    if (real) writes.push(...realWrites(emulator, register, real));
    else if (value !== undefined) writes.push({ name, value });
  }
  for (const { name, value } of writes) emulator.setRegister(name, value);
}

export function checkRegister(name: string, given: RegisterCheck, emulator: Emulator): Mismatch[] {
  const register = registerNamed(emulator.cpu.architecture, name);
  const real = asReal(register, given);
  if (real) {
    const isDouble = real.double !== undefined;
    const [wanted, actual] = [realOf(real.double ?? real.float ?? 0), readReal(emulator, name, isDouble)];
    if (isNear(actual, isDouble ? wanted : Math.fround(wanted), real.within)) return [];
    const expected = `${showReal(wanted, isDouble)}${real.within ? ` ± ${real.within}` : ""}`;
    return differs(register.label, expected, showReal(actual, isDouble));
  }
  return checkValue(register.label, emulator.register(name), asBits(register, given), emulator, register.bits);
}

export function readReal(emulator: Emulator, name: string, isDouble: boolean): number {
  const register = registerNamed(emulator.cpu.architecture, name);
  bits.setUint32(0, emulator.register(name), true);
  if (!isDouble) return bits.getFloat32(0, true);
  bits.setUint32(4, emulator.register(highWordOf(register)), true);
  return bits.getFloat64(0, true);
}

function realWrites(emulator: Emulator, register: RegisterInfo, { float, double }: RealCheck): Write[] {
  if (double !== undefined) {
    bits.setFloat64(0, realOf(double), true);
    return [
      { name: register.name, value: bits.getUint32(0, true) },
      { name: highWordOf(register), value: bits.getUint32(4, true) },
    ];
  }
  bits.setFloat32(0, realOf(float ?? 0), true);
  const low = { name: register.name, value: bits.getUint32(0, true) };
  const high = register.doubleWith && registerNamed(emulator.cpu.architecture, register.doubleWith);
  // An upper half that is no register in its own right is all ones while the lower half holds a float.
  return high && high.group === undefined ? [low, { name: high.name, value: -1 }] : [low];
}

function highWordOf({ label, doubleWith }: RegisterInfo): string {
  if (doubleWith === undefined) throw new UsageError(`${label} cannot hold a double`);
  return doubleWith;
}

/** Undefined if `given` means bits. */
function asReal(register: RegisterInfo, given: RegisterCheck): RealCheck | undefined {
  if (typeof given === "object") return "float" in given || "double" in given ? given : undefined;
  if (!register.float) return undefined;
  const isReal =
    typeof given === "string"
      ? REAL_SPELLING.test(given)
      : !Number.isInteger(given) || Math.abs(given) < EXACT_IN_FLOAT;
  return isReal ? { float: given } : undefined;
}

function asBits({ label, float }: RegisterInfo, given: RegisterCheck): Matcher {
  const whole = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(whole);
    const isSpeltReal = typeof value === "string" && REAL_SPELLING.test(value);
    if (!isSpeltReal && typeof value !== "number") return value;
    const number = realOf(value as number | string);
    if (float && isSpeltReal)
      throw new UsageError(`for a range of floats in ${label}, write { float: 1.5, within: 0.5 }`);
    if (!Number.isInteger(number)) throw new UsageError(`${label} holds whole numbers, not ${value}`);
    return number;
  };
  return (typeof given === "object" ? mapValues<unknown, unknown>(given, whole) : whole(given)) as Matcher;
}
