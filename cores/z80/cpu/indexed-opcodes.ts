// biome-ignore-all lint/complexity/useSimpleNumberKeys: opcodes are known by their hex
/** The opcodes after DD and FD, which put IX or IY in the place of HL. */
import { add, add16, and, CARRY, cp, dec, inc, or, sub, xor } from "./alu.ts";
import { executeIndexedBits } from "./bit-opcodes.ts";
import { opcodeMap } from "./opcode-map.ts";
import {
  displace,
  displaceAndRead,
  exchangeTop,
  loadWord,
  push,
  readToChange,
  stepped,
  storeWord,
} from "./transfers.ts";
import { After, type Z80 } from "./z80.ts";

/** Takes the index register as `xy`, and returns its new value. So does each entry of the map. */
export function executeIndexed(z: Z80, xy: number): number {
  const instruction = OPCODES[z.bus.peek(z.pc)];
  if (instruction === undefined) {
    // A prefix that changes nothing is an instruction by itself, so that a run can stop inside a chain of them.
    z.q = z.lastQ;
    z.yieldAfter(After.PREFIX);
    return xy;
  }
  z.fetchNext();
  return instruction(z, xy);
}

// biome-ignore format: one opcode a line
const OPCODES = opcodeMap<((z: Z80, xy: number) => number) | undefined>({
  0x09: /* add ix,bc    */ (z, xy) => add16(z, xy, z.bc),

  0x19: /* add ix,de    */ (z, xy) => add16(z, xy, z.de),

  0x21: /* ld ix,nn     */ (z) => z.word(),
  0x22: /* ld (nn),ix   */ (z, xy) => { storeWord(z, xy); return xy; },
  0x23: /* inc ix       */ (z, xy) => stepped(z, xy + 1),
  0x24: /* inc ixh      */ (z, xy) => withHigh(xy, inc(z, xy >> 8)),
  0x25: /* dec ixh      */ (z, xy) => withHigh(xy, dec(z, xy >> 8)),
  0x26: /* ld ixh,n     */ (z, xy) => withHigh(xy, z.byte()),
  0x29: /* add ix,ix    */ (z, xy) => add16(z, xy, xy),
  0x2a: /* ld ix,(nn)   */ (z) => loadWord(z),
  0x2b: /* dec ix       */ (z, xy) => stepped(z, xy - 1),
  0x2c: /* inc ixl      */ (z, xy) => withLow(xy, inc(z, xy & 0xff)),
  0x2d: /* dec ixl      */ (z, xy) => withLow(xy, dec(z, xy & 0xff)),
  0x2e: /* ld ixl,n     */ (z, xy) => withLow(xy, z.byte()),

  0x34: /* inc (ix+d)   */ (z, xy) => { change(z, displace(z, xy), inc); return xy; },
  0x35: /* dec (ix+d)   */ (z, xy) => { change(z, displace(z, xy), dec); return xy; },
  0x36: /* ld (ix+d),n  */ (z, xy) => { storeOperand(z, xy); return xy; },
  0x39: /* add ix,sp    */ (z, xy) => add16(z, xy, z.sp),

  0x44: /* ld b,ixh     */ (z, xy) => { z.b = xy >> 8; return xy; },
  0x45: /* ld b,ixl     */ (z, xy) => { z.b = xy & 0xff; return xy; },
  0x46: /* ld b,(ix+d)  */ (z, xy) => { z.b = z.read(displace(z, xy)); return xy; },
  0x4c: /* ld c,ixh     */ (z, xy) => { z.c = xy >> 8; return xy; },
  0x4d: /* ld c,ixl     */ (z, xy) => { z.c = xy & 0xff; return xy; },
  0x4e: /* ld c,(ix+d)  */ (z, xy) => { z.c = z.read(displace(z, xy)); return xy; },

  0x54: /* ld d,ixh     */ (z, xy) => { z.d = xy >> 8; return xy; },
  0x55: /* ld d,ixl     */ (z, xy) => { z.d = xy & 0xff; return xy; },
  0x56: /* ld d,(ix+d)  */ (z, xy) => { z.d = z.read(displace(z, xy)); return xy; },
  0x5c: /* ld e,ixh     */ (z, xy) => { z.e = xy >> 8; return xy; },
  0x5d: /* ld e,ixl     */ (z, xy) => { z.e = xy & 0xff; return xy; },
  0x5e: /* ld e,(ix+d)  */ (z, xy) => { z.e = z.read(displace(z, xy)); return xy; },

  0x60: /* ld ixh,b     */ (z, xy) => withHigh(xy, z.b),
  0x61: /* ld ixh,c     */ (z, xy) => withHigh(xy, z.c),
  0x62: /* ld ixh,d     */ (z, xy) => withHigh(xy, z.d),
  0x63: /* ld ixh,e     */ (z, xy) => withHigh(xy, z.e),
  0x64: /* ld ixh,ixh   */ (_, xy) => xy,
  0x65: /* ld ixh,ixl   */ (_, xy) => withHigh(xy, xy & 0xff),
  0x66: /* ld h,(ix+d)  */ (z, xy) => { z.h = z.read(displace(z, xy)); return xy; },
  0x67: /* ld ixh,a     */ (z, xy) => withHigh(xy, z.a),
  0x68: /* ld ixl,b     */ (z, xy) => withLow(xy, z.b),
  0x69: /* ld ixl,c     */ (z, xy) => withLow(xy, z.c),
  0x6a: /* ld ixl,d     */ (z, xy) => withLow(xy, z.d),
  0x6b: /* ld ixl,e     */ (z, xy) => withLow(xy, z.e),
  0x6c: /* ld ixl,ixh   */ (_, xy) => withLow(xy, xy >> 8),
  0x6d: /* ld ixl,ixl   */ (_, xy) => xy,
  0x6e: /* ld l,(ix+d)  */ (z, xy) => { z.l = z.read(displace(z, xy)); return xy; },
  0x6f: /* ld ixl,a     */ (z, xy) => withLow(xy, z.a),

  0x70: /* ld (ix+d),b  */ (z, xy) => { z.write(displace(z, xy), z.b); return xy; },
  0x71: /* ld (ix+d),c  */ (z, xy) => { z.write(displace(z, xy), z.c); return xy; },
  0x72: /* ld (ix+d),d  */ (z, xy) => { z.write(displace(z, xy), z.d); return xy; },
  0x73: /* ld (ix+d),e  */ (z, xy) => { z.write(displace(z, xy), z.e); return xy; },
  0x74: /* ld (ix+d),h  */ (z, xy) => { z.write(displace(z, xy), z.h); return xy; },
  0x75: /* ld (ix+d),l  */ (z, xy) => { z.write(displace(z, xy), z.l); return xy; },
  0x77: /* ld (ix+d),a  */ (z, xy) => { z.write(displace(z, xy), z.a); return xy; },
  0x7c: /* ld a,ixh     */ (z, xy) => { z.a = xy >> 8; return xy; },
  0x7d: /* ld a,ixl     */ (z, xy) => { z.a = xy & 0xff; return xy; },
  0x7e: /* ld a,(ix+d)  */ (z, xy) => { z.a = z.read(displace(z, xy)); return xy; },

  0x84: /* add a,ixh    */ (z, xy) => { add(z, xy >> 8, 0); return xy; },
  0x85: /* add a,ixl    */ (z, xy) => { add(z, xy & 0xff, 0); return xy; },
  0x86: /* add a,(ix+d) */ (z, xy) => { add(z, z.read(displace(z, xy)), 0); return xy; },
  0x8c: /* adc a,ixh    */ (z, xy) => { add(z, xy >> 8, z.f & CARRY); return xy; },
  0x8d: /* adc a,ixl    */ (z, xy) => { add(z, xy & 0xff, z.f & CARRY); return xy; },
  0x8e: /* adc a,(ix+d) */ (z, xy) => { add(z, z.read(displace(z, xy)), z.f & CARRY); return xy; },

  0x94: /* sub ixh      */ (z, xy) => { sub(z, xy >> 8, 0); return xy; },
  0x95: /* sub ixl      */ (z, xy) => { sub(z, xy & 0xff, 0); return xy; },
  0x96: /* sub (ix+d)   */ (z, xy) => { sub(z, z.read(displace(z, xy)), 0); return xy; },
  0x9c: /* sbc a,ixh    */ (z, xy) => { sub(z, xy >> 8, z.f & CARRY); return xy; },
  0x9d: /* sbc a,ixl    */ (z, xy) => { sub(z, xy & 0xff, z.f & CARRY); return xy; },
  0x9e: /* sbc a,(ix+d) */ (z, xy) => { sub(z, z.read(displace(z, xy)), z.f & CARRY); return xy; },

  0xa4: /* and ixh      */ (z, xy) => { and(z, xy >> 8); return xy; },
  0xa5: /* and ixl      */ (z, xy) => { and(z, xy & 0xff); return xy; },
  0xa6: /* and (ix+d)   */ (z, xy) => { and(z, z.read(displace(z, xy))); return xy; },
  0xac: /* xor ixh      */ (z, xy) => { xor(z, xy >> 8); return xy; },
  0xad: /* xor ixl      */ (z, xy) => { xor(z, xy & 0xff); return xy; },
  0xae: /* xor (ix+d)   */ (z, xy) => { xor(z, z.read(displace(z, xy))); return xy; },

  0xb4: /* or ixh       */ (z, xy) => { or(z, xy >> 8); return xy; },
  0xb5: /* or ixl       */ (z, xy) => { or(z, xy & 0xff); return xy; },
  0xb6: /* or (ix+d)    */ (z, xy) => { or(z, z.read(displace(z, xy))); return xy; },
  0xbc: /* cp ixh       */ (z, xy) => { cp(z, xy >> 8); return xy; },
  0xbd: /* cp ixl       */ (z, xy) => { cp(z, xy & 0xff); return xy; },
  0xbe: /* cp (ix+d)    */ (z, xy) => { cp(z, z.read(displace(z, xy))); return xy; },

  0xcb: /* prefix       */ (z, xy) => { executeIndexedBits(z, xy); return xy; },

  0xe1: /* pop ix       */ (z) => z.pop(),
  0xe3: /* ex (sp),ix   */ (z, xy) => exchangeTop(z, xy),
  0xe5: /* push ix      */ (z, xy) => { push(z, xy); return xy; },
  0xe9: /* jp (ix)      */ (z, xy) => { z.pc = xy; z.calls.jump(xy); return xy; },

  0xf9: /* ld sp,ix     */ (z, xy) => { z.sp = stepped(z, xy); return xy; },
}, undefined);

function withHigh(xy: number, value: number): number {
  return (value << 8) | (xy & 0xff);
}

function withLow(xy: number, value: number): number {
  return (xy & 0xff00) | value;
}

function change(z: Z80, address: number, operation: typeof inc): void {
  z.write(address, operation(z, readToChange(z, address)));
}

function storeOperand(z: Z80, xy: number): void {
  const value = displaceAndRead(z, xy);
  z.write(z.memptr, value);
}
