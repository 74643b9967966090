import type { RegisterInfo } from "../../architecture.ts";
import { numbered, wordRegister } from "../../mars/registers.ts";
import { hex } from "../../support/numerals.ts";

/** The integer registers, by number. */
// biome-ignore format: eight to a row
export const REGISTER_NAMES = [
  "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2",
  "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
  "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7",
  "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
] as const;

// biome-ignore format: eight to a row
export const FLOAT_REGISTER_NAMES = [
  "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7",
  "fs0", "fs1", "fa0", "fa1", "fa2", "fa3", "fa4", "fa5",
  "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7",
  "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11",
] as const;

export const Register = numbered(REGISTER_NAMES);
export const FloatRegister = numbered(FLOAT_REGISTER_NAMES);

/** Every way in which source may name an integer register, and its number. */
export const REGISTER_NUMBERS: ReadonlyMap<string, number> = new Map([
  ...Object.entries(Register),
  ...REGISTER_NAMES.map((_, number) => [`x${number}`, number] as const),
  ["fp", Register.s0],
]);

export const FLOAT_REGISTER_NUMBERS: ReadonlyMap<string, number> = new Map([
  ...Object.entries(FloatRegister),
  ...FLOAT_REGISTER_NAMES.map((_, number) => [`f${number}`, number] as const),
]);

/** The control and status registers of RARS. Those from 0xc00 up can only be read. */
// biome-ignore format: one family to a line
export const Csr = {
  ustatus: 0x000, uie: 0x004, utvec: 0x005,
  fflags: 0x001, frm: 0x002, fcsr: 0x003,
  uscratch: 0x040, uepc: 0x041, ucause: 0x042, utval: 0x043, uip: 0x044,
  cycle: 0xc00, time: 0xc01, instret: 0xc02, cycleh: 0xc80, timeh: 0xc81, instreth: 0xc82,
} as const;

/** Lists the CPU's extensions. RARS lacks it, and the University of Brasília's version of RARS has it. */
export const MISA = 0x301;

export type CsrName = keyof typeof Csr;

const CSR_NAMES: ReadonlyMap<number, CsrName> = new Map(
  Object.entries(Csr).map(([name, number]) => [number, name as CsrName]),
);

export function csrName(number: number): string {
  return CSR_NAMES.get(number) ?? hex(number, 3);
}

/** By name, or else by the name without its number. */
const PURPOSES: Readonly<Record<string, string>> = {
  zero: "always 0",
  ra: "return address",
  sp: "stack pointer",
  gp: "global pointer",
  tp: "thread pointer",
  s0: "saved, and the frame pointer",
  a0: "argument and result",
  a1: "argument and second result",
  a7: "argument, and the ecall number",
  a: "argument",
  t: "temporary: a call may change it",
  s: "saved: a procedure must restore it",
};

const FLOAT_FLAGS = { 0: "NX", 1: "UF", 2: "OF", 3: "DZ", 4: "NV" };
const INTERRUPTS = { 0: "software", 4: "timer", 8: "external" };

const CSR_DETAILS: Readonly<Record<CsrName, Partial<RegisterInfo>>> = {
  fflags: { purpose: "the float exceptions that have happened since it was cleared", bits: 5, flags: FLOAT_FLAGS },
  frm: { purpose: "rounding: 0 nearest, 1 towards zero, 2 down, 3 up, 4 nearest with ties away from zero", bits: 3 },
  fcsr: { purpose: "frm and fflags together", bits: 8 },
  ustatus: { purpose: "whether traps go to the handler, and whether they did before", flags: { 0: "UIE", 4: "UPIE" } },
  uie: { purpose: "the interrupts that are allowed", flags: INTERRUPTS },
  utvec: { purpose: "the address of the trap handler" },
  uscratch: { purpose: "scratch for the trap handler" },
  uepc: { purpose: "the instruction that a trap stopped" },
  ucause: { purpose: "the kind of trap" },
  utval: { purpose: "the address that caused a fault, or the device that interrupted" },
  uip: { purpose: "the interrupts that are waiting", flags: INTERRUPTS },
  cycle: { purpose: "instructions completed" },
  time: { purpose: "the time in milliseconds" },
  instret: { purpose: "instructions completed" },
  cycleh: { purpose: "high word of cycle" },
  timeh: { purpose: "high word of time" },
  instreth: { purpose: "high word of instret" },
};

/** The register that holds the upper half of a float register. */
export function highHalf(name: string): string {
  return `${name}h`;
}

export function describeRegisters(): RegisterInfo[] {
  const role = (name: string): string => PURPOSES[name.replace(/\d+/, "")];
  return [
    ...REGISTER_NAMES.map((name, number) =>
      wordRegister(name, "General", `x${number}: ${PURPOSES[name] ?? role(name)}`),
    ),
    wordRegister("pc", "Special", "address of the next instruction"),
    ...FLOAT_REGISTER_NAMES.flatMap((name, number) => [
      {
        ...wordRegister(name, "FPU", `f${number}: ${role(name.slice(1))}`),
        float: true,
        boxed: true,
        doubleWith: highHalf(name),
      },
      wordRegister(highHalf(name), undefined, `high word of ${name}: all ones while it holds a float`),
    ]),
    ...Object.entries(CSR_DETAILS).map(([name, details]) => ({
      ...wordRegister(name, name.startsWith("f") ? "FPU" : "Control and status", ""),
      ...details,
    })),
  ];
}

/** "x5" means "t0", and "f10" means "fa0". */
export function registerAliases(): Record<string, string> {
  const aliases: Record<string, string> = { fp: "s0" };
  for (const [number, name] of REGISTER_NAMES.entries()) aliases[`x${number}`] = name;
  for (const [number, name] of FLOAT_REGISTER_NAMES.entries()) aliases[`f${number}`] = name;
  return aliases;
}
