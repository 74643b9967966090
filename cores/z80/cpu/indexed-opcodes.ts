// biome-ignore-all lint/complexity/useSimpleNumberKeys: opcodes are known by their hex
/** The opcodes after DD and FD, which put IX or IY in the place of HL. */
import { add, add16, and, CARRY, cp, dec, inc, or, sub, xor } from "./alu.ts";
import { executeIndexedBits } from "./bit-opcodes.ts";
import { opcodeMap } from "./opcode-map.ts";
import {
  displaceAndRead,
  displacedAddress,
  exchangeTop,
  loadWord,
  push,
  readToChange,
  storeWord,
  viaIncrementer,
} from "./transfers.ts";
import { After, type Z80 } from "./z80.ts";

/** Takes the value of IX or IY, and returns its new value. So does each entry of the map. */
export function executeIndexed(z: Z80, index: number): number {
  const instruction = OPCODES[z.bus.peek(z.pc)];
  if (instruction === undefined) {
    // A prefix that changes nothing is an instruction by itself, so that a run can stop inside a chain of them.
    z.q = z.lastQ;
    z.yieldAfter(After.PREFIX);
    return index;
  }
  z.fetchNext();
  return instruction(z, index);
}

// biome-ignore format: one opcode a line
const OPCODES = opcodeMap<((z: Z80, index: number) => number) | undefined>({
  0x09: /* add ix,bc    */ (z, index) => add16(z, index, z.bc),

  0x19: /* add ix,de    */ (z, index) => add16(z, index, z.de),

  0x21: /* ld ix,nn     */ (z) => z.word(),
  0x22: /* ld (nn),ix   */ (z, index) => { storeWord(z, index); return index; },
  0x23: /* inc ix       */ (z, index) => viaIncrementer(z, index + 1),
  0x24: /* inc ixh      */ (z, index) => withHigh(index, inc(z, index >> 8)),
  0x25: /* dec ixh      */ (z, index) => withHigh(index, dec(z, index >> 8)),
  0x26: /* ld ixh,n     */ (z, index) => withHigh(index, z.byte()),
  0x29: /* add ix,ix    */ (z, index) => add16(z, index, index),
  0x2a: /* ld ix,(nn)   */ (z) => loadWord(z),
  0x2b: /* dec ix       */ (z, index) => viaIncrementer(z, index - 1),
  0x2c: /* inc ixl      */ (z, index) => withLow(index, inc(z, index & 0xff)),
  0x2d: /* dec ixl      */ (z, index) => withLow(index, dec(z, index & 0xff)),
  0x2e: /* ld ixl,n     */ (z, index) => withLow(index, z.byte()),

  0x34: /* inc (ix+d)   */ (z, index) => { changeInPlace(z, displacedAddress(z, index), inc); return index; },
  0x35: /* dec (ix+d)   */ (z, index) => { changeInPlace(z, displacedAddress(z, index), dec); return index; },
  0x36: /* ld (ix+d),n  */ (z, index) => { storeOperand(z, index); return index; },
  0x39: /* add ix,sp    */ (z, index) => add16(z, index, z.sp),

  0x44: /* ld b,ixh     */ (z, index) => { z.b = index >> 8; return index; },
  0x45: /* ld b,ixl     */ (z, index) => { z.b = index & 0xff; return index; },
  0x46: /* ld b,(ix+d)  */ (z, index) => { z.b = z.read(displacedAddress(z, index)); return index; },
  0x4c: /* ld c,ixh     */ (z, index) => { z.c = index >> 8; return index; },
  0x4d: /* ld c,ixl     */ (z, index) => { z.c = index & 0xff; return index; },
  0x4e: /* ld c,(ix+d)  */ (z, index) => { z.c = z.read(displacedAddress(z, index)); return index; },

  0x54: /* ld d,ixh     */ (z, index) => { z.d = index >> 8; return index; },
  0x55: /* ld d,ixl     */ (z, index) => { z.d = index & 0xff; return index; },
  0x56: /* ld d,(ix+d)  */ (z, index) => { z.d = z.read(displacedAddress(z, index)); return index; },
  0x5c: /* ld e,ixh     */ (z, index) => { z.e = index >> 8; return index; },
  0x5d: /* ld e,ixl     */ (z, index) => { z.e = index & 0xff; return index; },
  0x5e: /* ld e,(ix+d)  */ (z, index) => { z.e = z.read(displacedAddress(z, index)); return index; },

  0x60: /* ld ixh,b     */ (z, index) => withHigh(index, z.b),
  0x61: /* ld ixh,c     */ (z, index) => withHigh(index, z.c),
  0x62: /* ld ixh,d     */ (z, index) => withHigh(index, z.d),
  0x63: /* ld ixh,e     */ (z, index) => withHigh(index, z.e),
  0x64: /* ld ixh,ixh   */ (_, index) => index,
  0x65: /* ld ixh,ixl   */ (_, index) => withHigh(index, index & 0xff),
  0x66: /* ld h,(ix+d)  */ (z, index) => { z.h = z.read(displacedAddress(z, index)); return index; },
  0x67: /* ld ixh,a     */ (z, index) => withHigh(index, z.a),
  0x68: /* ld ixl,b     */ (z, index) => withLow(index, z.b),
  0x69: /* ld ixl,c     */ (z, index) => withLow(index, z.c),
  0x6a: /* ld ixl,d     */ (z, index) => withLow(index, z.d),
  0x6b: /* ld ixl,e     */ (z, index) => withLow(index, z.e),
  0x6c: /* ld ixl,ixh   */ (_, index) => withLow(index, index >> 8),
  0x6d: /* ld ixl,ixl   */ (_, index) => index,
  0x6e: /* ld l,(ix+d)  */ (z, index) => { z.l = z.read(displacedAddress(z, index)); return index; },
  0x6f: /* ld ixl,a     */ (z, index) => withLow(index, z.a),

  0x70: /* ld (ix+d),b  */ (z, index) => { z.write(displacedAddress(z, index), z.b); return index; },
  0x71: /* ld (ix+d),c  */ (z, index) => { z.write(displacedAddress(z, index), z.c); return index; },
  0x72: /* ld (ix+d),d  */ (z, index) => { z.write(displacedAddress(z, index), z.d); return index; },
  0x73: /* ld (ix+d),e  */ (z, index) => { z.write(displacedAddress(z, index), z.e); return index; },
  0x74: /* ld (ix+d),h  */ (z, index) => { z.write(displacedAddress(z, index), z.h); return index; },
  0x75: /* ld (ix+d),l  */ (z, index) => { z.write(displacedAddress(z, index), z.l); return index; },
  0x77: /* ld (ix+d),a  */ (z, index) => { z.write(displacedAddress(z, index), z.a); return index; },
  0x7c: /* ld a,ixh     */ (z, index) => { z.a = index >> 8; return index; },
  0x7d: /* ld a,ixl     */ (z, index) => { z.a = index & 0xff; return index; },
  0x7e: /* ld a,(ix+d)  */ (z, index) => { z.a = z.read(displacedAddress(z, index)); return index; },

  0x84: /* add a,ixh    */ (z, index) => { add(z, index >> 8, 0); return index; },
  0x85: /* add a,ixl    */ (z, index) => { add(z, index & 0xff, 0); return index; },
  0x86: /* add a,(ix+d) */ (z, index) => { add(z, z.read(displacedAddress(z, index)), 0); return index; },
  0x8c: /* adc a,ixh    */ (z, index) => { add(z, index >> 8, z.f & CARRY); return index; },
  0x8d: /* adc a,ixl    */ (z, index) => { add(z, index & 0xff, z.f & CARRY); return index; },
  0x8e: /* adc a,(ix+d) */ (z, index) => { add(z, z.read(displacedAddress(z, index)), z.f & CARRY); return index; },

  0x94: /* sub ixh      */ (z, index) => { sub(z, index >> 8, 0); return index; },
  0x95: /* sub ixl      */ (z, index) => { sub(z, index & 0xff, 0); return index; },
  0x96: /* sub (ix+d)   */ (z, index) => { sub(z, z.read(displacedAddress(z, index)), 0); return index; },
  0x9c: /* sbc a,ixh    */ (z, index) => { sub(z, index >> 8, z.f & CARRY); return index; },
  0x9d: /* sbc a,ixl    */ (z, index) => { sub(z, index & 0xff, z.f & CARRY); return index; },
  0x9e: /* sbc a,(ix+d) */ (z, index) => { sub(z, z.read(displacedAddress(z, index)), z.f & CARRY); return index; },

  0xa4: /* and ixh      */ (z, index) => { and(z, index >> 8); return index; },
  0xa5: /* and ixl      */ (z, index) => { and(z, index & 0xff); return index; },
  0xa6: /* and (ix+d)   */ (z, index) => { and(z, z.read(displacedAddress(z, index))); return index; },
  0xac: /* xor ixh      */ (z, index) => { xor(z, index >> 8); return index; },
  0xad: /* xor ixl      */ (z, index) => { xor(z, index & 0xff); return index; },
  0xae: /* xor (ix+d)   */ (z, index) => { xor(z, z.read(displacedAddress(z, index))); return index; },

  0xb4: /* or ixh       */ (z, index) => { or(z, index >> 8); return index; },
  0xb5: /* or ixl       */ (z, index) => { or(z, index & 0xff); return index; },
  0xb6: /* or (ix+d)    */ (z, index) => { or(z, z.read(displacedAddress(z, index))); return index; },
  0xbc: /* cp ixh       */ (z, index) => { cp(z, index >> 8); return index; },
  0xbd: /* cp ixl       */ (z, index) => { cp(z, index & 0xff); return index; },
  0xbe: /* cp (ix+d)    */ (z, index) => { cp(z, z.read(displacedAddress(z, index))); return index; },

  0xcb: /* prefix       */ (z, index) => { executeIndexedBits(z, index); return index; },

  0xe1: /* pop ix       */ (z) => z.pop(),
  0xe3: /* ex (sp),ix   */ (z, index) => exchangeTop(z, index),
  0xe5: /* push ix      */ (z, index) => { push(z, index); return index; },
  0xe9: /* jp (ix)      */ (z, index) => { z.pc = index; z.calls.jump(index); return index; },

  0xf9: /* ld sp,ix     */ (z, index) => { z.sp = viaIncrementer(z, index); return index; },
}, undefined);

function withHigh(index: number, value: number): number {
  return (value << 8) | (index & 0xff);
}

function withLow(index: number, value: number): number {
  return (index & 0xff00) | value;
}

function changeInPlace(z: Z80, address: number, operation: typeof inc): void {
  z.write(address, operation(z, readToChange(z, address)));
}

/** `ld (ix+d),n` */
function storeOperand(z: Z80, index: number): void {
  const value = displaceAndRead(z, index);
  z.write(z.memptr, value);
}
