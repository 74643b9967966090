/** Tells a tape loader from a program that reads the keys, by what it does with a byte from the ULA's port. */
import type { Z80 } from "../z80/cpu/z80.ts";

const EAR_BIT = 0x40;
const SIGN_BIT = 0x80;
const MOST_INSTRUCTIONS = 6;
/** By their number in an opcode. Number 6 is memory. */
const REGISTERS = ["b", "c", "d", "e", "h", "l", undefined, "a"] as const;

type Wanted = "ear" | "keys" | "unknown";

/** Follows EAR's bit through the instructions after an `in`, to the first that picks out some of the bits. */
export function bitsWanted(z: Z80): Wanted {
  let ear = EAR_BIT;
  for (let at = z.pc, count = 0; count < MOST_INSTRUCTIONS; count++) {
    const opcode = z.bus.peek(at++ & 0xffff);
    const operand = z.bus.peek(at & 0xffff);
    const register = REGISTERS[opcode & 7];
    if (opcode === 0xe6) return verdict(ear, operand); // and n
    if (opcode === 0xf6) return verdict(ear, operand ^ 0xff); // or n
    if (opcode === 0xcb && operand >> 6 === 1) return verdict(ear, 1 << ((operand >> 3) & 7)); // bit k,r
    if (opcode >> 3 === 0x14 && register && register !== "a") return verdict(ear, z[register]); // and r
    if (opcode === 0xfe || opcode === 0x3c) return "keys"; // cp n, inc a: is any key down?
    if (ear === SIGN_BIT && (opcode & 0xf5) === 0xf0) return "ear"; // jp or ret on the sign

    if (opcode === 0x0f || opcode === 0x1f)
      ear >>= 1; // rrca, rra
    else if (opcode === 0x07 || opcode === 0x17 || opcode === 0x87)
      ear <<= 1; // rlca, rla, add a,a
    else if (opcode === 0xee || (opcode & 0xe7) === 0x20)
      at++; // xor n, jr cc
    else if (!leavesBitsInPlace(opcode)) break;
    if (ear > SIGN_BIT) return "ear"; // it is in the carry
  }
  return "unknown";
}

function verdict(ear: number, kept: number): Wanted {
  if (kept === ear) return "ear";
  return kept & ear ? "unknown" : "keys";
}

/** `nop`, `cpl`, `xor r`, `ret cc`, `ld r,r`, and `inc` or `dec` of a register. */
function leavesBitsInPlace(opcode: number): boolean {
  const counts = (opcode & 0xc6) === 0x04 || (opcode & 0xc7) === 0x03;
  const copies = opcode >= 0x40 && opcode < 0x76;
  return opcode === 0 || opcode === 0x2f || opcode >> 3 === 0x15 || (opcode & 0xc7) === 0xc0 || copies || counts;
}
