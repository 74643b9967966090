/** The opcodes after DD and FD, which put IX or IY in the place of HL. */
import { add, add16, and, CARRY, cp, dec, inc, or, sub, xor } from "./alu.ts";
import { executeIndexedBits } from "./bit-opcodes.ts";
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

/** The opcodes of the map below. */
const INDEXABLE = Uint8Array.from({ length: 256 }, (_, opcode) => Number(isIndexable(opcode)));

function isIndexable(opcode: number): boolean {
  const isHl = (field: number): boolean => field >= 4 && field <= 6;
  const [target, source] = [(opcode >> 3) & 7, opcode & 7];
  if (opcode < 0x40)
    return (opcode & 15) === 9 || (isHl(target) && isHl(source)) || (opcode >> 4 === 2 && source > 0 && source < 4);
  if (opcode < 0x80) return opcode !== 0x76 && (isHl(target) || isHl(source));
  return opcode < 0xc0 ? isHl(source) : [0xcb, 0xe1, 0xe3, 0xe5, 0xe9, 0xf9].includes(opcode);
}

/** Takes the index register as `xy`, and returns its new value. */
export function executeIndexed(z: Z80, xy: number, lastQ: number): number {
  if (!INDEXABLE[z.bus.peek(z.pc)]) {
    // A prefix that changes nothing is an instruction by itself, so that a run can stop inside a chain of them.
    z.q = lastQ;
    z.yieldAfter(After.PREFIX);
    return xy;
  }
  const high = xy >> 8;
  const low = xy & 0xff;
  // biome-ignore format: one opcode a line
  switch (z.fetchNext()) {
    case 0x09: /* add ix,bc    */ return add16(z, xy, z.bc);

    case 0x19: /* add ix,de    */ return add16(z, xy, z.de);

    case 0x21: /* ld ix,nn     */ return z.word();
    case 0x22: /* ld (nn),ix   */ storeWord(z, xy); break;
    case 0x23: /* inc ix       */ return stepped(z, xy + 1);
    case 0x24: /* inc ixh      */ return (inc(z, high) << 8) | low;
    case 0x25: /* dec ixh      */ return (dec(z, high) << 8) | low;
    case 0x26: /* ld ixh,n     */ return (z.byte() << 8) | low;
    case 0x29: /* add ix,ix    */ return add16(z, xy, xy);
    case 0x2a: /* ld ix,(nn)   */ return loadWord(z);
    case 0x2b: /* dec ix       */ return stepped(z, xy - 1);
    case 0x2c: /* inc ixl      */ return (high << 8) | inc(z, low);
    case 0x2d: /* dec ixl      */ return (high << 8) | dec(z, low);
    case 0x2e: /* ld ixl,n     */ return (high << 8) | z.byte();

    case 0x34: /* inc (ix+d)   */ change(z, displace(z, xy), inc); break;
    case 0x35: /* dec (ix+d)   */ change(z, displace(z, xy), dec); break;
    case 0x36: /* ld (ix+d),n  */ storeOperand(z, xy); break;
    case 0x39: /* add ix,sp    */ return add16(z, xy, z.sp);

    case 0x44: /* ld b,ixh     */ z.b = high; break;
    case 0x45: /* ld b,ixl     */ z.b = low; break;
    case 0x46: /* ld b,(ix+d)  */ z.b = z.read(displace(z, xy)); break;
    case 0x4c: /* ld c,ixh     */ z.c = high; break;
    case 0x4d: /* ld c,ixl     */ z.c = low; break;
    case 0x4e: /* ld c,(ix+d)  */ z.c = z.read(displace(z, xy)); break;

    case 0x54: /* ld d,ixh     */ z.d = high; break;
    case 0x55: /* ld d,ixl     */ z.d = low; break;
    case 0x56: /* ld d,(ix+d)  */ z.d = z.read(displace(z, xy)); break;
    case 0x5c: /* ld e,ixh     */ z.e = high; break;
    case 0x5d: /* ld e,ixl     */ z.e = low; break;
    case 0x5e: /* ld e,(ix+d)  */ z.e = z.read(displace(z, xy)); break;

    case 0x60: /* ld ixh,b     */ return (z.b << 8) | low;
    case 0x61: /* ld ixh,c     */ return (z.c << 8) | low;
    case 0x62: /* ld ixh,d     */ return (z.d << 8) | low;
    case 0x63: /* ld ixh,e     */ return (z.e << 8) | low;
    case 0x64: /* ld ixh,ixh   */ break;
    case 0x65: /* ld ixh,ixl   */ return (low << 8) | low;
    case 0x66: /* ld h,(ix+d)  */ z.h = z.read(displace(z, xy)); break;
    case 0x67: /* ld ixh,a     */ return (z.a << 8) | low;
    case 0x68: /* ld ixl,b     */ return (high << 8) | z.b;
    case 0x69: /* ld ixl,c     */ return (high << 8) | z.c;
    case 0x6a: /* ld ixl,d     */ return (high << 8) | z.d;
    case 0x6b: /* ld ixl,e     */ return (high << 8) | z.e;
    case 0x6c: /* ld ixl,ixh   */ return (high << 8) | high;
    case 0x6d: /* ld ixl,ixl   */ break;
    case 0x6e: /* ld l,(ix+d)  */ z.l = z.read(displace(z, xy)); break;
    case 0x6f: /* ld ixl,a     */ return (high << 8) | z.a;

    case 0x70: /* ld (ix+d),b  */ z.write(displace(z, xy), z.b); break;
    case 0x71: /* ld (ix+d),c  */ z.write(displace(z, xy), z.c); break;
    case 0x72: /* ld (ix+d),d  */ z.write(displace(z, xy), z.d); break;
    case 0x73: /* ld (ix+d),e  */ z.write(displace(z, xy), z.e); break;
    case 0x74: /* ld (ix+d),h  */ z.write(displace(z, xy), z.h); break;
    case 0x75: /* ld (ix+d),l  */ z.write(displace(z, xy), z.l); break;
    case 0x77: /* ld (ix+d),a  */ z.write(displace(z, xy), z.a); break;
    case 0x7c: /* ld a,ixh     */ z.a = high; break;
    case 0x7d: /* ld a,ixl     */ z.a = low; break;
    case 0x7e: /* ld a,(ix+d)  */ z.a = z.read(displace(z, xy)); break;

    case 0x84: /* add a,ixh    */ add(z, high, 0); break;
    case 0x85: /* add a,ixl    */ add(z, low, 0); break;
    case 0x86: /* add a,(ix+d) */ add(z, z.read(displace(z, xy)), 0); break;
    case 0x8c: /* adc a,ixh    */ add(z, high, z.f & CARRY); break;
    case 0x8d: /* adc a,ixl    */ add(z, low, z.f & CARRY); break;
    case 0x8e: /* adc a,(ix+d) */ add(z, z.read(displace(z, xy)), z.f & CARRY); break;

    case 0x94: /* sub ixh      */ sub(z, high, 0); break;
    case 0x95: /* sub ixl      */ sub(z, low, 0); break;
    case 0x96: /* sub (ix+d)   */ sub(z, z.read(displace(z, xy)), 0); break;
    case 0x9c: /* sbc a,ixh    */ sub(z, high, z.f & CARRY); break;
    case 0x9d: /* sbc a,ixl    */ sub(z, low, z.f & CARRY); break;
    case 0x9e: /* sbc a,(ix+d) */ sub(z, z.read(displace(z, xy)), z.f & CARRY); break;

    case 0xa4: /* and ixh      */ and(z, high); break;
    case 0xa5: /* and ixl      */ and(z, low); break;
    case 0xa6: /* and (ix+d)   */ and(z, z.read(displace(z, xy))); break;
    case 0xac: /* xor ixh      */ xor(z, high); break;
    case 0xad: /* xor ixl      */ xor(z, low); break;
    case 0xae: /* xor (ix+d)   */ xor(z, z.read(displace(z, xy))); break;

    case 0xb4: /* or ixh       */ or(z, high); break;
    case 0xb5: /* or ixl       */ or(z, low); break;
    case 0xb6: /* or (ix+d)    */ or(z, z.read(displace(z, xy))); break;
    case 0xbc: /* cp ixh       */ cp(z, high); break;
    case 0xbd: /* cp ixl       */ cp(z, low); break;
    case 0xbe: /* cp (ix+d)    */ cp(z, z.read(displace(z, xy))); break;

    case 0xcb: /* prefix       */ executeIndexedBits(z, xy); break;

    case 0xe1: /* pop ix       */ return z.pop();
    case 0xe3: /* ex (sp),ix   */ return exchangeTop(z, xy);
    case 0xe5: /* push ix      */ push(z, xy); break;
    case 0xe9: /* jp (ix)      */ z.pc = xy; break;

    case 0xf9: /* ld sp,ix     */ z.sp = stepped(z, xy); break;
  }
  return xy;
}

function change(z: Z80, address: number, operation: typeof inc): void {
  z.write(address, operation(z, readToChange(z, address)));
}

function storeOperand(z: Z80, xy: number): void {
  const value = displaceAndRead(z, xy);
  z.write(z.memptr, value);
}
