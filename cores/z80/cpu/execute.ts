/** The Z80's instruction loop: it fetches an opcode and runs its entry in the opcode map. */
import { CARRY, ZERO } from "./alu.ts";
import { OPCODES } from "./opcodes.ts";
import { jr } from "./transfers.ts";
import { After, SWAP, type Z80 } from "./z80.ts";

/** Runs one instruction. */
export function step(z: Z80): void {
  z.after = After.ORDINARY;
  z.lastQ = z.q;
  z.q = 0;
  z.executed = (z.executed + 1) | 0;
  OPCODES[z.fetch()](z);
}

/** Runs one instruction, then more until `z.t` reaches `limit` or one of them yields. */
export const execute = instructionLoop();

/**
 * Most of the switch means just `ops[opcode](z)`. But with a frozen array, a constant that a closure holds, and a call site for
 * each opcode, the engine makes direct calls or none at all, which is worth a third of the CPU's speed.
 */
function instructionLoop(): (z: Z80, limit: number) => void {
  const ops = Object.freeze([...OPCODES]);
  return (z, limit) => {
    z.limit = limit;
    z.after = After.ORDINARY;
    do {
      z.lastQ = z.q;
      z.q = 0;
      z.executed = (z.executed + 1) | 0;
      // The fetch is written out because the opcodes use up all the inlining that the engine allows one function.
      const pc = z.pc;
      let opcode: number;
      if ((pc ^ SWAP) < z.plainFrom) {
        opcode = z.fetchFromBus();
      } else {
        z.pc = (pc + 1) & 0xffff;
        z.t = (z.t + 4) | 0;
        opcode = z.memory[pc];
      }
      let taken: number;
      // biome-ignore format: 256 call sites
      switch (opcode) {
        case 0x10: /* djnz d  */ z.idleAfterFetch(1); taken = z.b = (z.b - 1) & 0xff; break;
        case 0x18: /* jr d    */ taken = 1; break;
        case 0x20: /* jr nz,d */ taken = ~z.f & ZERO; break;
        case 0x28: /* jr z,d  */ taken = z.f & ZERO; break;
        case 0x30: /* jr nc,d */ taken = ~z.f & CARRY; break;
        case 0x38: /* jr c,d  */ taken = z.f & CARRY; break;

        case 0x00: ops[0x00](z); continue; case 0x01: ops[0x01](z); continue; case 0x02: ops[0x02](z); continue;
        case 0x03: ops[0x03](z); continue; case 0x04: ops[0x04](z); continue; case 0x05: ops[0x05](z); continue;
        case 0x06: ops[0x06](z); continue; case 0x07: ops[0x07](z); continue; case 0x08: ops[0x08](z); continue;
        case 0x09: ops[0x09](z); continue; case 0x0a: ops[0x0a](z); continue; case 0x0b: ops[0x0b](z); continue;
        case 0x0c: ops[0x0c](z); continue; case 0x0d: ops[0x0d](z); continue; case 0x0e: ops[0x0e](z); continue;
        case 0x0f: ops[0x0f](z); continue; case 0x11: ops[0x11](z); continue; case 0x12: ops[0x12](z); continue;
        case 0x13: ops[0x13](z); continue; case 0x14: ops[0x14](z); continue; case 0x15: ops[0x15](z); continue;
        case 0x16: ops[0x16](z); continue; case 0x17: ops[0x17](z); continue; case 0x19: ops[0x19](z); continue;
        case 0x1a: ops[0x1a](z); continue; case 0x1b: ops[0x1b](z); continue; case 0x1c: ops[0x1c](z); continue;
        case 0x1d: ops[0x1d](z); continue; case 0x1e: ops[0x1e](z); continue; case 0x1f: ops[0x1f](z); continue;
        case 0x21: ops[0x21](z); continue; case 0x22: ops[0x22](z); continue; case 0x23: ops[0x23](z); continue;
        case 0x24: ops[0x24](z); continue; case 0x25: ops[0x25](z); continue; case 0x26: ops[0x26](z); continue;
        case 0x27: ops[0x27](z); continue; case 0x29: ops[0x29](z); continue; case 0x2a: ops[0x2a](z); continue;
        case 0x2b: ops[0x2b](z); continue; case 0x2c: ops[0x2c](z); continue; case 0x2d: ops[0x2d](z); continue;
        case 0x2e: ops[0x2e](z); continue; case 0x2f: ops[0x2f](z); continue; case 0x31: ops[0x31](z); continue;
        case 0x32: ops[0x32](z); continue; case 0x33: ops[0x33](z); continue; case 0x34: ops[0x34](z); continue;
        case 0x35: ops[0x35](z); continue; case 0x36: ops[0x36](z); continue; case 0x37: ops[0x37](z); continue;
        case 0x39: ops[0x39](z); continue; case 0x3a: ops[0x3a](z); continue; case 0x3b: ops[0x3b](z); continue;
        case 0x3c: ops[0x3c](z); continue; case 0x3d: ops[0x3d](z); continue; case 0x3e: ops[0x3e](z); continue;
        case 0x3f: ops[0x3f](z); continue; case 0x40: ops[0x40](z); continue; case 0x41: ops[0x41](z); continue;
        case 0x42: ops[0x42](z); continue; case 0x43: ops[0x43](z); continue; case 0x44: ops[0x44](z); continue;
        case 0x45: ops[0x45](z); continue; case 0x46: ops[0x46](z); continue; case 0x47: ops[0x47](z); continue;
        case 0x48: ops[0x48](z); continue; case 0x49: ops[0x49](z); continue; case 0x4a: ops[0x4a](z); continue;
        case 0x4b: ops[0x4b](z); continue; case 0x4c: ops[0x4c](z); continue; case 0x4d: ops[0x4d](z); continue;
        case 0x4e: ops[0x4e](z); continue; case 0x4f: ops[0x4f](z); continue; case 0x50: ops[0x50](z); continue;
        case 0x51: ops[0x51](z); continue; case 0x52: ops[0x52](z); continue; case 0x53: ops[0x53](z); continue;
        case 0x54: ops[0x54](z); continue; case 0x55: ops[0x55](z); continue; case 0x56: ops[0x56](z); continue;
        case 0x57: ops[0x57](z); continue; case 0x58: ops[0x58](z); continue; case 0x59: ops[0x59](z); continue;
        case 0x5a: ops[0x5a](z); continue; case 0x5b: ops[0x5b](z); continue; case 0x5c: ops[0x5c](z); continue;
        case 0x5d: ops[0x5d](z); continue; case 0x5e: ops[0x5e](z); continue; case 0x5f: ops[0x5f](z); continue;
        case 0x60: ops[0x60](z); continue; case 0x61: ops[0x61](z); continue; case 0x62: ops[0x62](z); continue;
        case 0x63: ops[0x63](z); continue; case 0x64: ops[0x64](z); continue; case 0x65: ops[0x65](z); continue;
        case 0x66: ops[0x66](z); continue; case 0x67: ops[0x67](z); continue; case 0x68: ops[0x68](z); continue;
        case 0x69: ops[0x69](z); continue; case 0x6a: ops[0x6a](z); continue; case 0x6b: ops[0x6b](z); continue;
        case 0x6c: ops[0x6c](z); continue; case 0x6d: ops[0x6d](z); continue; case 0x6e: ops[0x6e](z); continue;
        case 0x6f: ops[0x6f](z); continue; case 0x70: ops[0x70](z); continue; case 0x71: ops[0x71](z); continue;
        case 0x72: ops[0x72](z); continue; case 0x73: ops[0x73](z); continue; case 0x74: ops[0x74](z); continue;
        case 0x75: ops[0x75](z); continue; case 0x76: ops[0x76](z); continue; case 0x77: ops[0x77](z); continue;
        case 0x78: ops[0x78](z); continue; case 0x79: ops[0x79](z); continue; case 0x7a: ops[0x7a](z); continue;
        case 0x7b: ops[0x7b](z); continue; case 0x7c: ops[0x7c](z); continue; case 0x7d: ops[0x7d](z); continue;
        case 0x7e: ops[0x7e](z); continue; case 0x7f: ops[0x7f](z); continue; case 0x80: ops[0x80](z); continue;
        case 0x81: ops[0x81](z); continue; case 0x82: ops[0x82](z); continue; case 0x83: ops[0x83](z); continue;
        case 0x84: ops[0x84](z); continue; case 0x85: ops[0x85](z); continue; case 0x86: ops[0x86](z); continue;
        case 0x87: ops[0x87](z); continue; case 0x88: ops[0x88](z); continue; case 0x89: ops[0x89](z); continue;
        case 0x8a: ops[0x8a](z); continue; case 0x8b: ops[0x8b](z); continue; case 0x8c: ops[0x8c](z); continue;
        case 0x8d: ops[0x8d](z); continue; case 0x8e: ops[0x8e](z); continue; case 0x8f: ops[0x8f](z); continue;
        case 0x90: ops[0x90](z); continue; case 0x91: ops[0x91](z); continue; case 0x92: ops[0x92](z); continue;
        case 0x93: ops[0x93](z); continue; case 0x94: ops[0x94](z); continue; case 0x95: ops[0x95](z); continue;
        case 0x96: ops[0x96](z); continue; case 0x97: ops[0x97](z); continue; case 0x98: ops[0x98](z); continue;
        case 0x99: ops[0x99](z); continue; case 0x9a: ops[0x9a](z); continue; case 0x9b: ops[0x9b](z); continue;
        case 0x9c: ops[0x9c](z); continue; case 0x9d: ops[0x9d](z); continue; case 0x9e: ops[0x9e](z); continue;
        case 0x9f: ops[0x9f](z); continue; case 0xa0: ops[0xa0](z); continue; case 0xa1: ops[0xa1](z); continue;
        case 0xa2: ops[0xa2](z); continue; case 0xa3: ops[0xa3](z); continue; case 0xa4: ops[0xa4](z); continue;
        case 0xa5: ops[0xa5](z); continue; case 0xa6: ops[0xa6](z); continue; case 0xa7: ops[0xa7](z); continue;
        case 0xa8: ops[0xa8](z); continue; case 0xa9: ops[0xa9](z); continue; case 0xaa: ops[0xaa](z); continue;
        case 0xab: ops[0xab](z); continue; case 0xac: ops[0xac](z); continue; case 0xad: ops[0xad](z); continue;
        case 0xae: ops[0xae](z); continue; case 0xaf: ops[0xaf](z); continue; case 0xb0: ops[0xb0](z); continue;
        case 0xb1: ops[0xb1](z); continue; case 0xb2: ops[0xb2](z); continue; case 0xb3: ops[0xb3](z); continue;
        case 0xb4: ops[0xb4](z); continue; case 0xb5: ops[0xb5](z); continue; case 0xb6: ops[0xb6](z); continue;
        case 0xb7: ops[0xb7](z); continue; case 0xb8: ops[0xb8](z); continue; case 0xb9: ops[0xb9](z); continue;
        case 0xba: ops[0xba](z); continue; case 0xbb: ops[0xbb](z); continue; case 0xbc: ops[0xbc](z); continue;
        case 0xbd: ops[0xbd](z); continue; case 0xbe: ops[0xbe](z); continue; case 0xbf: ops[0xbf](z); continue;
        case 0xc0: ops[0xc0](z); continue; case 0xc1: ops[0xc1](z); continue; case 0xc2: ops[0xc2](z); continue;
        case 0xc3: ops[0xc3](z); continue; case 0xc4: ops[0xc4](z); continue; case 0xc5: ops[0xc5](z); continue;
        case 0xc6: ops[0xc6](z); continue; case 0xc7: ops[0xc7](z); continue; case 0xc8: ops[0xc8](z); continue;
        case 0xc9: ops[0xc9](z); continue; case 0xca: ops[0xca](z); continue; case 0xcb: ops[0xcb](z); continue;
        case 0xcc: ops[0xcc](z); continue; case 0xcd: ops[0xcd](z); continue; case 0xce: ops[0xce](z); continue;
        case 0xcf: ops[0xcf](z); continue; case 0xd0: ops[0xd0](z); continue; case 0xd1: ops[0xd1](z); continue;
        case 0xd2: ops[0xd2](z); continue; case 0xd3: ops[0xd3](z); continue; case 0xd4: ops[0xd4](z); continue;
        case 0xd5: ops[0xd5](z); continue; case 0xd6: ops[0xd6](z); continue; case 0xd7: ops[0xd7](z); continue;
        case 0xd8: ops[0xd8](z); continue; case 0xd9: ops[0xd9](z); continue; case 0xda: ops[0xda](z); continue;
        case 0xdb: ops[0xdb](z); continue; case 0xdc: ops[0xdc](z); continue; case 0xdd: ops[0xdd](z); continue;
        case 0xde: ops[0xde](z); continue; case 0xdf: ops[0xdf](z); continue; case 0xe0: ops[0xe0](z); continue;
        case 0xe1: ops[0xe1](z); continue; case 0xe2: ops[0xe2](z); continue; case 0xe3: ops[0xe3](z); continue;
        case 0xe4: ops[0xe4](z); continue; case 0xe5: ops[0xe5](z); continue; case 0xe6: ops[0xe6](z); continue;
        case 0xe7: ops[0xe7](z); continue; case 0xe8: ops[0xe8](z); continue; case 0xe9: ops[0xe9](z); continue;
        case 0xea: ops[0xea](z); continue; case 0xeb: ops[0xeb](z); continue; case 0xec: ops[0xec](z); continue;
        case 0xed: ops[0xed](z); continue; case 0xee: ops[0xee](z); continue; case 0xef: ops[0xef](z); continue;
        case 0xf0: ops[0xf0](z); continue; case 0xf1: ops[0xf1](z); continue; case 0xf2: ops[0xf2](z); continue;
        case 0xf3: ops[0xf3](z); continue; case 0xf4: ops[0xf4](z); continue; case 0xf5: ops[0xf5](z); continue;
        case 0xf6: ops[0xf6](z); continue; case 0xf7: ops[0xf7](z); continue; case 0xf8: ops[0xf8](z); continue;
        case 0xf9: ops[0xf9](z); continue; case 0xfa: ops[0xfa](z); continue; case 0xfb: ops[0xfb](z); continue;
        case 0xfc: ops[0xfc](z); continue; case 0xfd: ops[0xfd](z); continue; case 0xfe: ops[0xfe](z); continue;
        default: ops[0xff](z); continue;
      }

      // Relative jumps are so common that they are made here. In plain memory this is `jr` with no waits to ask about.
      const at = z.pc;
      if ((at ^ SWAP) < z.plainFrom) {
        jr(z, taken);
      } else if (taken) {
        z.pc = z.memptr = (at + 1 + ((z.memory[at] << 24) >> 24)) & 0xffff;
        z.t = (z.t + 8) | 0;
      } else {
        z.pc = (at + 1) & 0xffff;
        z.t = (z.t + 3) | 0;
      }
    } while (z.t < z.limit);
  };
}
