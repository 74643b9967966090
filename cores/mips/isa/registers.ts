import type { RegisterInfo } from "../../architecture.ts";

/** The general registers, by number. */
// biome-ignore format: eight to a row
export const REGISTER_NAMES = [
  "zero", "at", "v0", "v1", "a0", "a1", "a2", "a3",
  "t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7",
  "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7",
  "t8", "t9", "k0", "k1", "gp", "sp", "fp", "ra",
] as const;

/** Numbers of the general registers that the machine itself gives a meaning. */
export const Register = {
  zero: 0,
  at: 1,
  v0: 2,
  v1: 3,
  a0: 4,
  a1: 5,
  a2: 6,
  a3: 7,
  s0: 16,
  t9: 25,
  gp: 28,
  sp: 29,
  fp: 30,
  ra: 31,
} as const;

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
  const register = (name: string, label: string, group: string, purpose: string): RegisterInfo => ({
    name,
    label,
    bits: 32,
    group,
    purpose,
  });
  return [
    ...REGISTER_NAMES.map((name) => register(name, `$${name}`, "General", PURPOSES[name] ?? PURPOSES[name[0]])),
    register("pc", "pc", "Special", "address of the next instruction"),
    register("hi", "hi", "Special", "high word of a product, or a remainder"),
    register("lo", "lo", "Special", "low word of a product, or a quotient"),
    ...Array.from({ length: 32 }, (_, number) => ({
      ...register(
        `f${number}`,
        `$f${number}`,
        "FPU",
        `a float, or the ${number % 2 ? "high" : "low"} word of a double`,
      ),
      float: true,
      ...(number % 2 === 0 && { doubleWith: `f${number + 1}` }),
    })),
    {
      ...register("fcc", "fcc", "FPU", "the eight condition flags that comparisons set"),
      bits: 8,
      flags: Object.fromEntries(Array.from({ length: 8 }, (_, bit) => [bit, String(bit)])),
    },
    register("vaddr", "vaddr", "Coprocessor 0", "$8: the address that caused a fault"),
    {
      ...register("status", "status", "Coprocessor 0", "$12: interrupt mask and exception level"),
      flags: { 0: "IE", 1: "EXL", 4: "UM" },
    },
    register("cause", "cause", "Coprocessor 0", "$13: the kind of exception, and pending interrupts"),
    register("epc", "epc", "Coprocessor 0", "$14: the instruction that an exception stopped"),
  ];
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
