import type { RegisterInfo } from "../../architecture.ts";
import { numbered, wordRegister } from "../../mars/registers.ts";

/** The general registers, by number. */
// biome-ignore format: eight to a row
export const REGISTER_NAMES = [
  "zero", "at", "v0", "v1", "a0", "a1", "a2", "a3",
  "t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7",
  "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7",
  "t8", "t9", "k0", "k1", "gp", "sp", "fp", "ra",
] as const;

export const Register = numbered(REGISTER_NAMES);

/** Numbers of the registers of coprocessor 0 that MARS has. */
export const Cp0Register = { vaddr: 8, status: 12, cause: 13, epc: 14 } as const;

/** By name, or else by first letter. */
const PURPOSES: Readonly<Record<string, string>> = {
  zero: "always 0",
  at: "scratch for pseudo-instructions",
  v0: "result, and the syscall number",
  v: "second result",
  a: "argument",
  t: "temporary: a call may change it",
  s: "saved: a procedure must restore it",
  k: "scratch for the exception handler",
  gp: "global pointer",
  sp: "stack pointer",
  fp: "frame pointer",
  ra: "return address",
};

export function describeRegisters(): RegisterInfo[] {
  return [
    ...REGISTER_NAMES.map((name) => wordRegister(name, "General", PURPOSES[name] ?? PURPOSES[name[0]], `$${name}`)),
    wordRegister("pc", "Special", "address of the next instruction"),
    wordRegister("hi", "Special", "high word of a product, or a remainder"),
    wordRegister("lo", "Special", "low word of a product, or a quotient"),
    ...Array.from({ length: 32 }, (_, number) => floatRegister(number)),
    {
      ...wordRegister("fcc", "FPU", "the eight condition flags that comparisons set"),
      bits: 8,
      flags: Object.fromEntries(Array.from({ length: 8 }, (_, bit) => [bit, String(bit)])),
    },
    wordRegister("vaddr", "Coprocessor 0", "$8: the address that caused a fault"),
    {
      ...wordRegister("status", "Coprocessor 0", "$12: interrupt mask and exception level"),
      flags: { 0: "IE", 1: "EXL", 4: "UM" },
    },
    wordRegister("cause", "Coprocessor 0", "$13: the kind of exception, and pending interrupts"),
    wordRegister("epc", "Coprocessor 0", "$14: the instruction that an exception stopped"),
  ];
}

function floatRegister(number: number): RegisterInfo {
  const purpose = `a float, or the ${number % 2 ? "high" : "low"} word of a double`;
  const register = { ...wordRegister(`f${number}`, "FPU", purpose, `$f${number}`), float: true };
  return number % 2 ? register : { ...register, doubleWith: `f${number + 1}` };
}

/** "8", "$8", "r8" and "$t0" all mean "t0". */
export function registerAliases(): Record<string, string> {
  const aliases: Record<string, string> = { s8: "fp", $s8: "fp", badvaddr: "vaddr" };
  REGISTER_NAMES.forEach((name, number) => {
    for (const alias of [`${number}`, `$${number}`, `r${number}`, `$${name}`]) aliases[alias] = name;
    aliases[`$f${number}`] = `f${number}`;
  });
  return aliases;
}
