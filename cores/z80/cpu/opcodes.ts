import {
  add,
  add16,
  and,
  CARRY,
  cp,
  cpl,
  daa,
  dec,
  HALF,
  inc,
  or,
  PARITY,
  rotateA,
  SIGN,
  setCarry,
  sub,
  xor,
  ZERO,
} from "./alu.ts";
import { executeBits } from "./bit-opcodes.ts";
import { executeExtended } from "./extended-opcodes.ts";
import { executeIndexed } from "./indexed-opcodes.ts";
import {
  call,
  exAf,
  exchangeTop,
  exDeHl,
  exx,
  input,
  jp,
  jr,
  loadA,
  loadWord,
  outputA,
  push,
  readToChange,
  ret,
  retIf,
  rst,
  stepped,
  storeA,
  storeWord,
} from "./transfers.ts";
import { After, type Z80 } from "./z80.ts";

const ALWAYS = 1;

/** Runs one instruction, then more until `z.t` reaches `limit` or one of them yields. */
export function execute(z: Z80, limit: number): void {
  z.limit = limit;
  z.after = After.ORDINARY;
  do {
    const lastQ = z.q;
    z.q = 0;
    z.executed++;
    // biome-ignore format: one opcode a line
    switch (z.fetch()) {
      case 0x00: /* nop        */ break;
      case 0x01: /* ld bc,nn   */ z.bc = z.word(); break;
      case 0x02: /* ld (bc),a  */ storeA(z, z.bc); break;
      case 0x03: /* inc bc     */ z.bc = stepped(z, z.bc + 1); break;
      case 0x04: /* inc b      */ z.b = inc(z, z.b); break;
      case 0x05: /* dec b      */ z.b = dec(z, z.b); break;
      case 0x06: /* ld b,n     */ z.b = z.byte(); break;
      case 0x07: /* rlca       */ rotateA(z, (z.a << 1) | (z.a >> 7), z.a >> 7); break;
      case 0x08: /* ex af,af'  */ exAf(z); break;
      case 0x09: /* add hl,bc  */ z.hl = add16(z, z.hl, z.bc); break;
      case 0x0a: /* ld a,(bc)  */ loadA(z, z.bc); break;
      case 0x0b: /* dec bc     */ z.bc = stepped(z, z.bc - 1); break;
      case 0x0c: /* inc c      */ z.c = inc(z, z.c); break;
      case 0x0d: /* dec c      */ z.c = dec(z, z.c); break;
      case 0x0e: /* ld c,n     */ z.c = z.byte(); break;
      case 0x0f: /* rrca       */ rotateA(z, (z.a >> 1) | (z.a << 7), z.a & 1); break;

      case 0x10: /* djnz d     */ z.think(1); z.b = (z.b - 1) & 0xff; jr(z, z.b); break;
      case 0x11: /* ld de,nn   */ z.de = z.word(); break;
      case 0x12: /* ld (de),a  */ storeA(z, z.de); break;
      case 0x13: /* inc de     */ z.de = stepped(z, z.de + 1); break;
      case 0x14: /* inc d      */ z.d = inc(z, z.d); break;
      case 0x15: /* dec d      */ z.d = dec(z, z.d); break;
      case 0x16: /* ld d,n     */ z.d = z.byte(); break;
      case 0x17: /* rla        */ rotateA(z, (z.a << 1) | (z.f & CARRY), z.a >> 7); break;
      case 0x18: /* jr d       */ jr(z, ALWAYS); break;
      case 0x19: /* add hl,de  */ z.hl = add16(z, z.hl, z.de); break;
      case 0x1a: /* ld a,(de)  */ loadA(z, z.de); break;
      case 0x1b: /* dec de     */ z.de = stepped(z, z.de - 1); break;
      case 0x1c: /* inc e      */ z.e = inc(z, z.e); break;
      case 0x1d: /* dec e      */ z.e = dec(z, z.e); break;
      case 0x1e: /* ld e,n     */ z.e = z.byte(); break;
      case 0x1f: /* rra        */ rotateA(z, (z.a >> 1) | (z.f << 7), z.a & 1); break;

      case 0x20: /* jr nz,d    */ jr(z, ~z.f & ZERO); break;
      case 0x21: /* ld hl,nn   */ z.hl = z.word(); break;
      case 0x22: /* ld (nn),hl */ storeWord(z, z.hl); break;
      case 0x23: /* inc hl     */ z.hl = stepped(z, z.hl + 1); break;
      case 0x24: /* inc h      */ z.h = inc(z, z.h); break;
      case 0x25: /* dec h      */ z.h = dec(z, z.h); break;
      case 0x26: /* ld h,n     */ z.h = z.byte(); break;
      case 0x27: /* daa        */ daa(z); break;
      case 0x28: /* jr z,d     */ jr(z, z.f & ZERO); break;
      case 0x29: /* add hl,hl  */ z.hl = add16(z, z.hl, z.hl); break;
      case 0x2a: /* ld hl,(nn) */ z.hl = loadWord(z); break;
      case 0x2b: /* dec hl     */ z.hl = stepped(z, z.hl - 1); break;
      case 0x2c: /* inc l      */ z.l = inc(z, z.l); break;
      case 0x2d: /* dec l      */ z.l = dec(z, z.l); break;
      case 0x2e: /* ld l,n     */ z.l = z.byte(); break;
      case 0x2f: /* cpl        */ cpl(z); break;

      case 0x30: /* jr nc,d    */ jr(z, ~z.f & CARRY); break;
      case 0x31: /* ld sp,nn   */ z.sp = z.word(); break;
      case 0x32: /* ld (nn),a  */ storeA(z, z.word()); break;
      case 0x33: /* inc sp     */ z.sp = stepped(z, z.sp + 1); break;
      case 0x34: /* inc (hl)   */ z.write(z.hl, inc(z, readToChange(z, z.hl))); break;
      case 0x35: /* dec (hl)   */ z.write(z.hl, dec(z, readToChange(z, z.hl))); break;
      case 0x36: /* ld (hl),n  */ z.write(z.hl, z.byte()); break;
      case 0x37: /* scf        */ setCarry(z, CARRY, lastQ); break;
      case 0x38: /* jr c,d     */ jr(z, z.f & CARRY); break;
      case 0x39: /* add hl,sp  */ z.hl = add16(z, z.hl, z.sp); break;
      case 0x3a: /* ld a,(nn)  */ loadA(z, z.word()); break;
      case 0x3b: /* dec sp     */ z.sp = stepped(z, z.sp - 1); break;
      case 0x3c: /* inc a      */ z.a = inc(z, z.a); break;
      case 0x3d: /* dec a      */ z.a = dec(z, z.a); break;
      case 0x3e: /* ld a,n     */ z.a = z.byte(); break;
      case 0x3f: /* ccf        */ setCarry(z, z.f & CARRY ? HALF : CARRY, lastQ); break;

      case 0x40: /* ld b,b     */ break;
      case 0x41: /* ld b,c     */ z.b = z.c; break;
      case 0x42: /* ld b,d     */ z.b = z.d; break;
      case 0x43: /* ld b,e     */ z.b = z.e; break;
      case 0x44: /* ld b,h     */ z.b = z.h; break;
      case 0x45: /* ld b,l     */ z.b = z.l; break;
      case 0x46: /* ld b,(hl)  */ z.b = z.read(z.hl); break;
      case 0x47: /* ld b,a     */ z.b = z.a; break;
      case 0x48: /* ld c,b     */ z.c = z.b; break;
      case 0x49: /* ld c,c     */ break;
      case 0x4a: /* ld c,d     */ z.c = z.d; break;
      case 0x4b: /* ld c,e     */ z.c = z.e; break;
      case 0x4c: /* ld c,h     */ z.c = z.h; break;
      case 0x4d: /* ld c,l     */ z.c = z.l; break;
      case 0x4e: /* ld c,(hl)  */ z.c = z.read(z.hl); break;
      case 0x4f: /* ld c,a     */ z.c = z.a; break;

      case 0x50: /* ld d,b     */ z.d = z.b; break;
      case 0x51: /* ld d,c     */ z.d = z.c; break;
      case 0x52: /* ld d,d     */ break;
      case 0x53: /* ld d,e     */ z.d = z.e; break;
      case 0x54: /* ld d,h     */ z.d = z.h; break;
      case 0x55: /* ld d,l     */ z.d = z.l; break;
      case 0x56: /* ld d,(hl)  */ z.d = z.read(z.hl); break;
      case 0x57: /* ld d,a     */ z.d = z.a; break;
      case 0x58: /* ld e,b     */ z.e = z.b; break;
      case 0x59: /* ld e,c     */ z.e = z.c; break;
      case 0x5a: /* ld e,d     */ z.e = z.d; break;
      case 0x5b: /* ld e,e     */ break;
      case 0x5c: /* ld e,h     */ z.e = z.h; break;
      case 0x5d: /* ld e,l     */ z.e = z.l; break;
      case 0x5e: /* ld e,(hl)  */ z.e = z.read(z.hl); break;
      case 0x5f: /* ld e,a     */ z.e = z.a; break;

      case 0x60: /* ld h,b     */ z.h = z.b; break;
      case 0x61: /* ld h,c     */ z.h = z.c; break;
      case 0x62: /* ld h,d     */ z.h = z.d; break;
      case 0x63: /* ld h,e     */ z.h = z.e; break;
      case 0x64: /* ld h,h     */ break;
      case 0x65: /* ld h,l     */ z.h = z.l; break;
      case 0x66: /* ld h,(hl)  */ z.h = z.read(z.hl); break;
      case 0x67: /* ld h,a     */ z.h = z.a; break;
      case 0x68: /* ld l,b     */ z.l = z.b; break;
      case 0x69: /* ld l,c     */ z.l = z.c; break;
      case 0x6a: /* ld l,d     */ z.l = z.d; break;
      case 0x6b: /* ld l,e     */ z.l = z.e; break;
      case 0x6c: /* ld l,h     */ z.l = z.h; break;
      case 0x6d: /* ld l,l     */ break;
      case 0x6e: /* ld l,(hl)  */ z.l = z.read(z.hl); break;
      case 0x6f: /* ld l,a     */ z.l = z.a; break;

      case 0x70: /* ld (hl),b  */ z.write(z.hl, z.b); break;
      case 0x71: /* ld (hl),c  */ z.write(z.hl, z.c); break;
      case 0x72: /* ld (hl),d  */ z.write(z.hl, z.d); break;
      case 0x73: /* ld (hl),e  */ z.write(z.hl, z.e); break;
      case 0x74: /* ld (hl),h  */ z.write(z.hl, z.h); break;
      case 0x75: /* ld (hl),l  */ z.write(z.hl, z.l); break;
      case 0x76: /* halt       */ z.halted = 1; z.yieldAfter(After.ORDINARY); break;
      case 0x77: /* ld (hl),a  */ z.write(z.hl, z.a); break;
      case 0x78: /* ld a,b     */ z.a = z.b; break;
      case 0x79: /* ld a,c     */ z.a = z.c; break;
      case 0x7a: /* ld a,d     */ z.a = z.d; break;
      case 0x7b: /* ld a,e     */ z.a = z.e; break;
      case 0x7c: /* ld a,h     */ z.a = z.h; break;
      case 0x7d: /* ld a,l     */ z.a = z.l; break;
      case 0x7e: /* ld a,(hl)  */ z.a = z.read(z.hl); break;
      case 0x7f: /* ld a,a     */ break;

      case 0x80: /* add a,b    */ add(z, z.b, 0); break;
      case 0x81: /* add a,c    */ add(z, z.c, 0); break;
      case 0x82: /* add a,d    */ add(z, z.d, 0); break;
      case 0x83: /* add a,e    */ add(z, z.e, 0); break;
      case 0x84: /* add a,h    */ add(z, z.h, 0); break;
      case 0x85: /* add a,l    */ add(z, z.l, 0); break;
      case 0x86: /* add a,(hl) */ add(z, z.read(z.hl), 0); break;
      case 0x87: /* add a,a    */ add(z, z.a, 0); break;
      case 0x88: /* adc a,b    */ add(z, z.b, z.f & CARRY); break;
      case 0x89: /* adc a,c    */ add(z, z.c, z.f & CARRY); break;
      case 0x8a: /* adc a,d    */ add(z, z.d, z.f & CARRY); break;
      case 0x8b: /* adc a,e    */ add(z, z.e, z.f & CARRY); break;
      case 0x8c: /* adc a,h    */ add(z, z.h, z.f & CARRY); break;
      case 0x8d: /* adc a,l    */ add(z, z.l, z.f & CARRY); break;
      case 0x8e: /* adc a,(hl) */ add(z, z.read(z.hl), z.f & CARRY); break;
      case 0x8f: /* adc a,a    */ add(z, z.a, z.f & CARRY); break;

      case 0x90: /* sub b      */ sub(z, z.b, 0); break;
      case 0x91: /* sub c      */ sub(z, z.c, 0); break;
      case 0x92: /* sub d      */ sub(z, z.d, 0); break;
      case 0x93: /* sub e      */ sub(z, z.e, 0); break;
      case 0x94: /* sub h      */ sub(z, z.h, 0); break;
      case 0x95: /* sub l      */ sub(z, z.l, 0); break;
      case 0x96: /* sub (hl)   */ sub(z, z.read(z.hl), 0); break;
      case 0x97: /* sub a      */ sub(z, z.a, 0); break;
      case 0x98: /* sbc a,b    */ sub(z, z.b, z.f & CARRY); break;
      case 0x99: /* sbc a,c    */ sub(z, z.c, z.f & CARRY); break;
      case 0x9a: /* sbc a,d    */ sub(z, z.d, z.f & CARRY); break;
      case 0x9b: /* sbc a,e    */ sub(z, z.e, z.f & CARRY); break;
      case 0x9c: /* sbc a,h    */ sub(z, z.h, z.f & CARRY); break;
      case 0x9d: /* sbc a,l    */ sub(z, z.l, z.f & CARRY); break;
      case 0x9e: /* sbc a,(hl) */ sub(z, z.read(z.hl), z.f & CARRY); break;
      case 0x9f: /* sbc a,a    */ sub(z, z.a, z.f & CARRY); break;

      case 0xa0: /* and b      */ and(z, z.b); break;
      case 0xa1: /* and c      */ and(z, z.c); break;
      case 0xa2: /* and d      */ and(z, z.d); break;
      case 0xa3: /* and e      */ and(z, z.e); break;
      case 0xa4: /* and h      */ and(z, z.h); break;
      case 0xa5: /* and l      */ and(z, z.l); break;
      case 0xa6: /* and (hl)   */ and(z, z.read(z.hl)); break;
      case 0xa7: /* and a      */ and(z, z.a); break;
      case 0xa8: /* xor b      */ xor(z, z.b); break;
      case 0xa9: /* xor c      */ xor(z, z.c); break;
      case 0xaa: /* xor d      */ xor(z, z.d); break;
      case 0xab: /* xor e      */ xor(z, z.e); break;
      case 0xac: /* xor h      */ xor(z, z.h); break;
      case 0xad: /* xor l      */ xor(z, z.l); break;
      case 0xae: /* xor (hl)   */ xor(z, z.read(z.hl)); break;
      case 0xaf: /* xor a      */ xor(z, z.a); break;

      case 0xb0: /* or b       */ or(z, z.b); break;
      case 0xb1: /* or c       */ or(z, z.c); break;
      case 0xb2: /* or d       */ or(z, z.d); break;
      case 0xb3: /* or e       */ or(z, z.e); break;
      case 0xb4: /* or h       */ or(z, z.h); break;
      case 0xb5: /* or l       */ or(z, z.l); break;
      case 0xb6: /* or (hl)    */ or(z, z.read(z.hl)); break;
      case 0xb7: /* or a       */ or(z, z.a); break;
      case 0xb8: /* cp b       */ cp(z, z.b); break;
      case 0xb9: /* cp c       */ cp(z, z.c); break;
      case 0xba: /* cp d       */ cp(z, z.d); break;
      case 0xbb: /* cp e       */ cp(z, z.e); break;
      case 0xbc: /* cp h       */ cp(z, z.h); break;
      case 0xbd: /* cp l       */ cp(z, z.l); break;
      case 0xbe: /* cp (hl)    */ cp(z, z.read(z.hl)); break;
      case 0xbf: /* cp a       */ cp(z, z.a); break;

      case 0xc0: /* ret nz     */ retIf(z, ~z.f & ZERO); break;
      case 0xc1: /* pop bc     */ z.bc = z.pop(); break;
      case 0xc2: /* jp nz,nn   */ jp(z, ~z.f & ZERO); break;
      case 0xc3: /* jp nn      */ jp(z, ALWAYS); break;
      case 0xc4: /* call nz,nn */ call(z, ~z.f & ZERO); break;
      case 0xc5: /* push bc    */ push(z, z.bc); break;
      case 0xc6: /* add a,n    */ add(z, z.byte(), 0); break;
      case 0xc7: /* rst 00h    */ rst(z, 0x00); break;
      case 0xc8: /* ret z      */ retIf(z, z.f & ZERO); break;
      case 0xc9: /* ret        */ ret(z); break;
      case 0xca: /* jp z,nn    */ jp(z, z.f & ZERO); break;
      case 0xcb: /* prefix     */ executeBits(z); break;
      case 0xcc: /* call z,nn  */ call(z, z.f & ZERO); break;
      case 0xcd: /* call nn    */ call(z, ALWAYS); break;
      case 0xce: /* adc a,n    */ add(z, z.byte(), z.f & CARRY); break;
      case 0xcf: /* rst 08h    */ rst(z, 0x08); break;

      case 0xd0: /* ret nc     */ retIf(z, ~z.f & CARRY); break;
      case 0xd1: /* pop de     */ z.de = z.pop(); break;
      case 0xd2: /* jp nc,nn   */ jp(z, ~z.f & CARRY); break;
      case 0xd3: /* out (n),a  */ outputA(z); break;
      case 0xd4: /* call nc,nn */ call(z, ~z.f & CARRY); break;
      case 0xd5: /* push de    */ push(z, z.de); break;
      case 0xd6: /* sub n      */ sub(z, z.byte(), 0); break;
      case 0xd7: /* rst 10h    */ rst(z, 0x10); break;
      case 0xd8: /* ret c      */ retIf(z, z.f & CARRY); break;
      case 0xd9: /* exx        */ exx(z); break;
      case 0xda: /* jp c,nn    */ jp(z, z.f & CARRY); break;
      case 0xdb: /* in a,(n)   */ z.a = input(z, (z.a << 8) | z.byte()); break;
      case 0xdc: /* call c,nn  */ call(z, z.f & CARRY); break;
      case 0xdd: /* prefix     */ z.ix = executeIndexed(z, z.ix, lastQ); break;
      case 0xde: /* sbc a,n    */ sub(z, z.byte(), z.f & CARRY); break;
      case 0xdf: /* rst 18h    */ rst(z, 0x18); break;

      case 0xe0: /* ret po     */ retIf(z, ~z.f & PARITY); break;
      case 0xe1: /* pop hl     */ z.hl = z.pop(); break;
      case 0xe2: /* jp po,nn   */ jp(z, ~z.f & PARITY); break;
      case 0xe3: /* ex (sp),hl */ z.hl = exchangeTop(z, z.hl); break;
      case 0xe4: /* call po,nn */ call(z, ~z.f & PARITY); break;
      case 0xe5: /* push hl    */ push(z, z.hl); break;
      case 0xe6: /* and n      */ and(z, z.byte()); break;
      case 0xe7: /* rst 20h    */ rst(z, 0x20); break;
      case 0xe8: /* ret pe     */ retIf(z, z.f & PARITY); break;
      case 0xe9: /* jp (hl)    */ z.pc = z.hl; break;
      case 0xea: /* jp pe,nn   */ jp(z, z.f & PARITY); break;
      case 0xeb: /* ex de,hl   */ exDeHl(z); break;
      case 0xec: /* call pe,nn */ call(z, z.f & PARITY); break;
      case 0xed: /* prefix     */ executeExtended(z); break;
      case 0xee: /* xor n      */ xor(z, z.byte()); break;
      case 0xef: /* rst 28h    */ rst(z, 0x28); break;

      case 0xf0: /* ret p      */ retIf(z, ~z.f & SIGN); break;
      case 0xf1: /* pop af     */ z.af = z.pop(); break;
      case 0xf2: /* jp p,nn    */ jp(z, ~z.f & SIGN); break;
      case 0xf3: /* di         */ z.iff1 = z.iff2 = 0; break;
      case 0xf4: /* call p,nn  */ call(z, ~z.f & SIGN); break;
      case 0xf5: /* push af    */ push(z, z.af); break;
      case 0xf6: /* or n       */ or(z, z.byte()); break;
      case 0xf7: /* rst 30h    */ rst(z, 0x30); break;
      case 0xf8: /* ret m      */ retIf(z, z.f & SIGN); break;
      case 0xf9: /* ld sp,hl   */ z.sp = stepped(z, z.hl); break;
      case 0xfa: /* jp m,nn    */ jp(z, z.f & SIGN); break;
      case 0xfb: /* ei         */ z.iff1 = z.iff2 = 1; z.yieldAfter(After.EI); break;
      case 0xfc: /* call m,nn  */ call(z, z.f & SIGN); break;
      case 0xfd: /* prefix     */ z.iy = executeIndexed(z, z.iy, lastQ); break;
      case 0xfe: /* cp n       */ cp(z, z.byte()); break;
      case 0xff: /* rst 38h    */ rst(z, 0x38); break;
    }
  } while (z.t < z.limit);
}
