import { OPCODES } from "./opcodes.ts";
import { After, type Z80 } from "./z80.ts";

/** Runs one instruction, then more until `z.t` reaches `limit` or one of them yields. */
export function execute(z: Z80, limit: number): void {
  z.limit = limit;
  z.after = After.ORDINARY;
  do {
    z.lastQ = z.q;
    z.q = 0;
    z.executed = (z.executed + 1) | 0;
    const opcode = z.fetch();
    const op = OPCODES[opcode];
    // This means just `op(z)`. But a call site that only ever sees one function becomes a direct call, or no call at
    // all, and that is worth a third of the CPU's speed.
    // biome-ignore format: 256 call sites
    switch (opcode) {
      case 0x00: op(z); break; case 0x01: op(z); break; case 0x02: op(z); break; case 0x03: op(z); break;
      case 0x04: op(z); break; case 0x05: op(z); break; case 0x06: op(z); break; case 0x07: op(z); break;
      case 0x08: op(z); break; case 0x09: op(z); break; case 0x0a: op(z); break; case 0x0b: op(z); break;
      case 0x0c: op(z); break; case 0x0d: op(z); break; case 0x0e: op(z); break; case 0x0f: op(z); break;
      case 0x10: op(z); break; case 0x11: op(z); break; case 0x12: op(z); break; case 0x13: op(z); break;
      case 0x14: op(z); break; case 0x15: op(z); break; case 0x16: op(z); break; case 0x17: op(z); break;
      case 0x18: op(z); break; case 0x19: op(z); break; case 0x1a: op(z); break; case 0x1b: op(z); break;
      case 0x1c: op(z); break; case 0x1d: op(z); break; case 0x1e: op(z); break; case 0x1f: op(z); break;
      case 0x20: op(z); break; case 0x21: op(z); break; case 0x22: op(z); break; case 0x23: op(z); break;
      case 0x24: op(z); break; case 0x25: op(z); break; case 0x26: op(z); break; case 0x27: op(z); break;
      case 0x28: op(z); break; case 0x29: op(z); break; case 0x2a: op(z); break; case 0x2b: op(z); break;
      case 0x2c: op(z); break; case 0x2d: op(z); break; case 0x2e: op(z); break; case 0x2f: op(z); break;
      case 0x30: op(z); break; case 0x31: op(z); break; case 0x32: op(z); break; case 0x33: op(z); break;
      case 0x34: op(z); break; case 0x35: op(z); break; case 0x36: op(z); break; case 0x37: op(z); break;
      case 0x38: op(z); break; case 0x39: op(z); break; case 0x3a: op(z); break; case 0x3b: op(z); break;
      case 0x3c: op(z); break; case 0x3d: op(z); break; case 0x3e: op(z); break; case 0x3f: op(z); break;
      case 0x40: op(z); break; case 0x41: op(z); break; case 0x42: op(z); break; case 0x43: op(z); break;
      case 0x44: op(z); break; case 0x45: op(z); break; case 0x46: op(z); break; case 0x47: op(z); break;
      case 0x48: op(z); break; case 0x49: op(z); break; case 0x4a: op(z); break; case 0x4b: op(z); break;
      case 0x4c: op(z); break; case 0x4d: op(z); break; case 0x4e: op(z); break; case 0x4f: op(z); break;
      case 0x50: op(z); break; case 0x51: op(z); break; case 0x52: op(z); break; case 0x53: op(z); break;
      case 0x54: op(z); break; case 0x55: op(z); break; case 0x56: op(z); break; case 0x57: op(z); break;
      case 0x58: op(z); break; case 0x59: op(z); break; case 0x5a: op(z); break; case 0x5b: op(z); break;
      case 0x5c: op(z); break; case 0x5d: op(z); break; case 0x5e: op(z); break; case 0x5f: op(z); break;
      case 0x60: op(z); break; case 0x61: op(z); break; case 0x62: op(z); break; case 0x63: op(z); break;
      case 0x64: op(z); break; case 0x65: op(z); break; case 0x66: op(z); break; case 0x67: op(z); break;
      case 0x68: op(z); break; case 0x69: op(z); break; case 0x6a: op(z); break; case 0x6b: op(z); break;
      case 0x6c: op(z); break; case 0x6d: op(z); break; case 0x6e: op(z); break; case 0x6f: op(z); break;
      case 0x70: op(z); break; case 0x71: op(z); break; case 0x72: op(z); break; case 0x73: op(z); break;
      case 0x74: op(z); break; case 0x75: op(z); break; case 0x76: op(z); break; case 0x77: op(z); break;
      case 0x78: op(z); break; case 0x79: op(z); break; case 0x7a: op(z); break; case 0x7b: op(z); break;
      case 0x7c: op(z); break; case 0x7d: op(z); break; case 0x7e: op(z); break; case 0x7f: op(z); break;
      case 0x80: op(z); break; case 0x81: op(z); break; case 0x82: op(z); break; case 0x83: op(z); break;
      case 0x84: op(z); break; case 0x85: op(z); break; case 0x86: op(z); break; case 0x87: op(z); break;
      case 0x88: op(z); break; case 0x89: op(z); break; case 0x8a: op(z); break; case 0x8b: op(z); break;
      case 0x8c: op(z); break; case 0x8d: op(z); break; case 0x8e: op(z); break; case 0x8f: op(z); break;
      case 0x90: op(z); break; case 0x91: op(z); break; case 0x92: op(z); break; case 0x93: op(z); break;
      case 0x94: op(z); break; case 0x95: op(z); break; case 0x96: op(z); break; case 0x97: op(z); break;
      case 0x98: op(z); break; case 0x99: op(z); break; case 0x9a: op(z); break; case 0x9b: op(z); break;
      case 0x9c: op(z); break; case 0x9d: op(z); break; case 0x9e: op(z); break; case 0x9f: op(z); break;
      case 0xa0: op(z); break; case 0xa1: op(z); break; case 0xa2: op(z); break; case 0xa3: op(z); break;
      case 0xa4: op(z); break; case 0xa5: op(z); break; case 0xa6: op(z); break; case 0xa7: op(z); break;
      case 0xa8: op(z); break; case 0xa9: op(z); break; case 0xaa: op(z); break; case 0xab: op(z); break;
      case 0xac: op(z); break; case 0xad: op(z); break; case 0xae: op(z); break; case 0xaf: op(z); break;
      case 0xb0: op(z); break; case 0xb1: op(z); break; case 0xb2: op(z); break; case 0xb3: op(z); break;
      case 0xb4: op(z); break; case 0xb5: op(z); break; case 0xb6: op(z); break; case 0xb7: op(z); break;
      case 0xb8: op(z); break; case 0xb9: op(z); break; case 0xba: op(z); break; case 0xbb: op(z); break;
      case 0xbc: op(z); break; case 0xbd: op(z); break; case 0xbe: op(z); break; case 0xbf: op(z); break;
      case 0xc0: op(z); break; case 0xc1: op(z); break; case 0xc2: op(z); break; case 0xc3: op(z); break;
      case 0xc4: op(z); break; case 0xc5: op(z); break; case 0xc6: op(z); break; case 0xc7: op(z); break;
      case 0xc8: op(z); break; case 0xc9: op(z); break; case 0xca: op(z); break; case 0xcb: op(z); break;
      case 0xcc: op(z); break; case 0xcd: op(z); break; case 0xce: op(z); break; case 0xcf: op(z); break;
      case 0xd0: op(z); break; case 0xd1: op(z); break; case 0xd2: op(z); break; case 0xd3: op(z); break;
      case 0xd4: op(z); break; case 0xd5: op(z); break; case 0xd6: op(z); break; case 0xd7: op(z); break;
      case 0xd8: op(z); break; case 0xd9: op(z); break; case 0xda: op(z); break; case 0xdb: op(z); break;
      case 0xdc: op(z); break; case 0xdd: op(z); break; case 0xde: op(z); break; case 0xdf: op(z); break;
      case 0xe0: op(z); break; case 0xe1: op(z); break; case 0xe2: op(z); break; case 0xe3: op(z); break;
      case 0xe4: op(z); break; case 0xe5: op(z); break; case 0xe6: op(z); break; case 0xe7: op(z); break;
      case 0xe8: op(z); break; case 0xe9: op(z); break; case 0xea: op(z); break; case 0xeb: op(z); break;
      case 0xec: op(z); break; case 0xed: op(z); break; case 0xee: op(z); break; case 0xef: op(z); break;
      case 0xf0: op(z); break; case 0xf1: op(z); break; case 0xf2: op(z); break; case 0xf3: op(z); break;
      case 0xf4: op(z); break; case 0xf5: op(z); break; case 0xf6: op(z); break; case 0xf7: op(z); break;
      case 0xf8: op(z); break; case 0xf9: op(z); break; case 0xfa: op(z); break; case 0xfb: op(z); break;
      case 0xfc: op(z); break; case 0xfd: op(z); break; case 0xfe: op(z); break; case 0xff: op(z); break;
    }
  } while (z.t < z.limit);
}
