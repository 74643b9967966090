/** The opcodes after ED. Those that are not listed do nothing, in 8 T. */
import { add, CARRY, carryThroughHl, difference, PARITY, SZXY, sub, tested } from "./alu.ts";
import { blockCompare, blockInput, blockLoad, blockOutput } from "./block.ts";
import { input, loadWord, outputC, ret, storeWord } from "./transfers.ts";
import { After, type Z80 } from "./z80.ts";

export function executeExtended(z: Z80): void {
  // biome-ignore format: one opcode a line
  switch (z.fetchNext()) {
    case 0x40: /* in b,(c)   */ z.b = tested(z, input(z, z.bc)); break;
    case 0x41: /* out (c),b  */ outputC(z, z.b); break;
    case 0x42: /* sbc hl,bc  */ carryThroughHl(z, sub, z.bc); break;
    case 0x43: /* ld (nn),bc */ storeWord(z, z.bc); break;
    case 0x47: /* ld i,a     */ z.think(1); z.i = z.a; break;
    case 0x48: /* in c,(c)   */ z.c = tested(z, input(z, z.bc)); break;
    case 0x49: /* out (c),c  */ outputC(z, z.c); break;
    case 0x4a: /* adc hl,bc  */ carryThroughHl(z, add, z.bc); break;
    case 0x4b: /* ld bc,(nn) */ z.bc = loadWord(z); break;
    case 0x4f: /* ld r,a     */ z.think(1); z.r = z.a; break;

    case 0x50: /* in d,(c)   */ z.d = tested(z, input(z, z.bc)); break;
    case 0x51: /* out (c),d  */ outputC(z, z.d); break;
    case 0x52: /* sbc hl,de  */ carryThroughHl(z, sub, z.de); break;
    case 0x53: /* ld (nn),de */ storeWord(z, z.de); break;
    case 0x57: /* ld a,i     */ loadSpecial(z, z.i); break;
    case 0x58: /* in e,(c)   */ z.e = tested(z, input(z, z.bc)); break;
    case 0x59: /* out (c),e  */ outputC(z, z.e); break;
    case 0x5a: /* adc hl,de  */ carryThroughHl(z, add, z.de); break;
    case 0x5b: /* ld de,(nn) */ z.de = loadWord(z); break;
    case 0x5f: /* ld a,r     */ loadSpecial(z, z.r); break;

    case 0x60: /* in h,(c)   */ z.h = tested(z, input(z, z.bc)); break;
    case 0x61: /* out (c),h  */ outputC(z, z.h); break;
    case 0x62: /* sbc hl,hl  */ carryThroughHl(z, sub, z.hl); break;
    case 0x63: /* ld (nn),hl */ storeWord(z, z.hl); break;
    case 0x67: /* rrd        */ rotateDigits(z, false); break;
    case 0x68: /* in l,(c)   */ z.l = tested(z, input(z, z.bc)); break;
    case 0x69: /* out (c),l  */ outputC(z, z.l); break;
    case 0x6a: /* adc hl,hl  */ carryThroughHl(z, add, z.hl); break;
    case 0x6b: /* ld hl,(nn) */ z.hl = loadWord(z); break;
    case 0x6f: /* rld        */ rotateDigits(z, true); break;

    case 0x70: /* in f,(c)   */ tested(z, input(z, z.bc)); break;
    case 0x71: /* out (c),0  */ outputC(z, 0); break;
    case 0x72: /* sbc hl,sp  */ carryThroughHl(z, sub, z.sp); break;
    case 0x73: /* ld (nn),sp */ storeWord(z, z.sp); break;
    case 0x78: /* in a,(c)   */ z.a = tested(z, input(z, z.bc)); break;
    case 0x79: /* out (c),a  */ outputC(z, z.a); break;
    case 0x7a: /* adc hl,sp  */ carryThroughHl(z, add, z.sp); break;
    case 0x7b: /* ld sp,(nn) */ z.sp = loadWord(z); break;

    case 0xa0: /* ldi        */ blockLoad(z, 1, false); break;
    case 0xa1: /* cpi        */ blockCompare(z, 1, false); break;
    case 0xa2: /* ini        */ blockInput(z, 1, false); break;
    case 0xa3: /* outi       */ blockOutput(z, 1, false); break;
    case 0xa8: /* ldd        */ blockLoad(z, -1, false); break;
    case 0xa9: /* cpd        */ blockCompare(z, -1, false); break;
    case 0xaa: /* ind        */ blockInput(z, -1, false); break;
    case 0xab: /* outd       */ blockOutput(z, -1, false); break;

    case 0xb0: /* ldir       */ blockLoad(z, 1, true); break;
    case 0xb1: /* cpir       */ blockCompare(z, 1, true); break;
    case 0xb2: /* inir       */ blockInput(z, 1, true); break;
    case 0xb3: /* otir       */ blockOutput(z, 1, true); break;
    case 0xb8: /* lddr       */ blockLoad(z, -1, true); break;
    case 0xb9: /* cpdr       */ blockCompare(z, -1, true); break;
    case 0xba: /* indr       */ blockInput(z, -1, true); break;
    case 0xbb: /* otdr       */ blockOutput(z, -1, true); break;

    // These are not fully decoded, so each has several opcodes.
    case 0x44: case 0x4c: case 0x54: case 0x5c: case 0x64: case 0x6c: case 0x74: case 0x7c:
               /* neg        */ z.a = difference(z, 0, z.a, 0); break;
    case 0x45: case 0x4d: case 0x55: case 0x5d: case 0x65: case 0x6d: case 0x75: case 0x7d:
               /* retn, reti */ z.iff1 = z.iff2; ret(z); break;
    case 0x46: case 0x4e: case 0x66: case 0x6e:
               /* im 0       */ z.im = 0; break;
    case 0x56: case 0x76:
               /* im 1       */ z.im = 1; break;
    case 0x5e: case 0x7e:
               /* im 2       */ z.im = 2; break;
  }
}

function loadSpecial(z: Z80, value: number): void {
  z.think(1);
  z.a = value;
  z.q = z.f = (z.f & CARRY) | SZXY[value] | (z.iff2 ? PARITY : 0);
  z.yieldAfter(After.LD_A_IR);
}

/** Rotates three digits: the low one of A, and both of the byte at HL. */
function rotateDigits(z: Z80, left: boolean): void {
  const { a, hl } = z;
  const value = z.read(hl);
  z.idle(hl, 4);
  z.write(hl, (left ? (value << 4) | (a & 0x0f) : (a << 4) | (value >> 4)) & 0xff);
  z.a = tested(z, (a & 0xf0) | (left ? value >> 4 : value & 0x0f));
  z.memptr = (hl + 1) & 0xffff;
}
