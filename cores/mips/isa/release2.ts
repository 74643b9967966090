/** The rows of the instruction table that MARS lacks: the rest of what compilers use of MIPS32 release 2. */
import type { Row } from "./instructions.ts";

// biome-ignore format: one form to a line
const INTEGER = [
  ["seb", ["rd", "rt"], 0x7c000420, "arithmetic", "rd = the low byte of rt, with its sign extended"],
  ["seh", ["rd", "rt"], 0x7c000620, "arithmetic", "rd = the low halfword of rt, with its sign extended"],
  ["wsbh", ["rd", "rt"], 0x7c0000a0, "logic", "rd = rt with the two bytes of each halfword swapped"],
  ["ext", ["rt", "rs", "shift", "width"], 0x7c000000, "logic", "rt = the bit field of rs that has this position and size"],
  ["ins", ["rt", "rs", "shift", "lastBit"], 0x7c000004, "logic", "The bit field of rt that has this position and size = the low bits of rs"],
  ["rotr", ["rd", "rt", "shift"], 0x00200002, "logic", "rd = rt rotated right"],
  ["rotrv", ["rd", "rt", "rs"], 0x00000046, "logic", "rd = rt rotated right by the low 5 bits of rs"],
  // The standard wants rd in the rt field too, where MARS has zeros.
  ["clo", ["rd", "rs", "copy"], 0x70000021, "logic", "rd = the number of leading ones in rs"],
  ["clz", ["rd", "rs", "copy"], 0x70000020, "logic", "rd = the number of leading zeros in rs"],
  ["teq", ["rs", "rt", "trapCode"], 0x00000034, "system", "Trap with a code if rs = rt; 7 means a division by zero"],
  ["tne", ["rs", "rt", "trapCode"], 0x00000036, "system", "Trap with a code if rs differs from rt"],
  ["beql", ["rs", "rt", "branch"], 0x50000000, "branch", "Branch if rs = rt, or else skip the delay slot", "branch"],
  ["bnel", ["rs", "rt", "branch"], 0x54000000, "branch", "Branch if rs differs from rt, or else skip the delay slot", "branch"],
  ["blezl", ["rs", "branch"], 0x58000000, "branch", "Branch if rs <= 0, or else skip the delay slot", "branch"],
  ["bgtzl", ["rs", "branch"], 0x5c000000, "branch", "Branch if rs > 0, or else skip the delay slot", "branch"],
  ["bltzl", ["rs", "branch"], 0x04020000, "branch", "Branch if rs < 0, or else skip the delay slot", "branch"],
  ["bgezl", ["rs", "branch"], 0x04030000, "branch", "Branch if rs >= 0, or else skip the delay slot", "branch"],
  ["rdhwr", ["rt", "special"], 0x7c00003b, "move", "rt = a hardware register; $29 is the address of the thread's own data"],
  ["sync", [], 0x0000000f, "system", "Finish all loads and stores; here they are finished already"],
  ["sync", ["shift"], 0x0000000f, "system", "Finish one kind of loads and stores; here they are finished already"],
  ["pref", ["hint", "memory"], 0xcc000000, "system", "Ask for memory to be brought into the cache; here it does nothing"],
  ["prefx", ["indexedHint", "indexed"], 0x4c00000f, "system", "Ask for memory to be brought into the cache; here it does nothing"],
] as const satisfies readonly Row[];

// biome-ignore format: one form to a line
const FPU = [
  ["mfhc1", ["rt", "fs"], 0x44600000, "move", "rt = the high word of the double fs"],
  ["mthc1", ["rt", "fs"], 0x44e00000, "move", "The high word of the double fs = rt"],
  ["cfc1", ["rt", "special"], 0x44400000, "move", "rt = a control register of the FPU; $31 has its flags and rounding mode"],
  ["ctc1", ["rt", "special"], 0x44c00000, "move", "A control register of the FPU = rt"],
  ["bc1fl", ["flag", "branch"], 0x45020000, "branch", "Branch if the FPU flag is clear, or else skip the delay slot", "branch"],
  ["bc1tl", ["flag", "branch"], 0x45030000, "branch", "Branch if the FPU flag is set, or else skip the delay slot", "branch"],
  ["lwxc1", ["fd", "indexed"], 0x4c000000, "load", "Load a float from the sum of two registers"],
  ["ldxc1", ["fd", "indexed"], 0x4c000001, "load", "Load a double from the sum of two registers"],
  ["swxc1", ["fs", "indexed"], 0x4c000008, "store", "Store a float at the sum of two registers"],
  ["sdxc1", ["fs", "indexed"], 0x4c000009, "store", "Store a double at the sum of two registers"],
] as const satisfies readonly Row[];

/** A comparison's place here is its code: 1 for "either is NaN", 2 for "equal" and 4 for "less", and 8 to signal a NaN. */
// biome-ignore format: eight to a row
export const CONDITIONS = [
  "f", "un", "eq", "ueq", "olt", "ult", "ole", "ule",
  "sf", "ngle", "seq", "ngl", "lt", "nge", "le", "ngt",
] as const;
const IN_MARS: readonly string[] = ["eq", "lt", "le"];
// biome-ignore format: in the order of the codes
const MEANINGS = [
  "0 = 1", "fs or ft is NaN", "fs = ft", "fs = ft or either is NaN",
  "fs < ft", "fs < ft or either is NaN", "fs <= ft", "fs <= ft or either is NaN",
];

/** `format` is the code of the precision: 0 for floats, and 1 for doubles. */
function rowsOfPrecision<Letter extends "s" | "d">(letter: Letter, format: number) {
  const as = `, as ${format ? "doubles" : "floats"}`;
  const base = 0x46000000 | (format << 21);
  const three = ["fd", "fr", "fs", "ft"] as const;
  const comparisons = CONDITIONS.flatMap((condition, code) => {
    const [name, encoding] = [`c.${condition}.${letter}` as const, base | 0x30 | code];
    const whether = `to whether ${MEANINGS[code & 7]}${as}`;
    const rows = [
      [name, ["fs", "ft"], encoding, "arithmetic", `Set FPU flag 0 ${whether}`],
      [name, ["resultFlag", "fs", "ft"], encoding, "arithmetic", `Set the given FPU flag ${whether}`],
    ] as const;
    return IN_MARS.includes(condition) ? [] : [...rows];
  });
  return [
    [`recip.${letter}`, ["fd", "fs"], base | 0x15, "arithmetic", `fd = 1 / fs${as}`],
    [`rsqrt.${letter}`, ["fd", "fs"], base | 0x16, "arithmetic", `fd = 1 / the square root of fs${as}`],
    [`madd.${letter}`, three, 0x4c000020 | format, "arithmetic", `fd = fs * ft + fr${as}`],
    [`msub.${letter}`, three, 0x4c000028 | format, "arithmetic", `fd = fs * ft - fr${as}`],
    [`nmadd.${letter}`, three, 0x4c000030 | format, "arithmetic", `fd = -(fs * ft + fr)${as}`],
    [`nmsub.${letter}`, three, 0x4c000038 | format, "arithmetic", `fd = -(fs * ft - fr)${as}`],
    ...comparisons,
  ] as const;
}

export const RELEASE_2 = [...INTEGER, ...FPU, ...rowsOfPrecision("s", 0), ...rowsOfPrecision("d", 1)] as const;
