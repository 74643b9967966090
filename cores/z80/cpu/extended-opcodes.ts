// biome-ignore-all lint/complexity/useSimpleNumberKeys: opcodes are known by their hex
/** The opcodes after ED. Those that are not listed do nothing, in 8 T. */
import { add, CARRY, carryThroughHl, difference, PARITY, SZXY, sub, withFlags } from "./alu.ts";
import { blockCompare, blockInput, blockLoad, blockOutput } from "./block.ts";
import { opcodeMap } from "./opcode-map.ts";
import { input, loadWord, outputC, ret, storeWord } from "./transfers.ts";
import { After, type Z80 } from "./z80.ts";

export function executeExtended(z: Z80): void {
  OPCODES[z.fetchNext()](z);
}

// biome-ignore format: one opcode a line
const OPCODES = opcodeMap<(z: Z80) => void>({
  0x40: /* in b,(c)   */ (z) => { z.b = withFlags(z, input(z, z.bc)); },
  0x41: /* out (c),b  */ (z) => outputC(z, z.b),
  0x42: /* sbc hl,bc  */ (z) => carryThroughHl(z, sub, z.bc),
  0x43: /* ld (nn),bc */ (z) => storeWord(z, z.bc),
  0x44: /* neg        */ neg,
  0x45: /* retn       */ retn,
  0x46: /* im 0       */ (z) => { z.im = 0; },
  0x47: /* ld i,a     */ (z) => { z.idleAfterFetch(1); z.i = z.a; },
  0x48: /* in c,(c)   */ (z) => { z.c = withFlags(z, input(z, z.bc)); },
  0x49: /* out (c),c  */ (z) => outputC(z, z.c),
  0x4a: /* adc hl,bc  */ (z) => carryThroughHl(z, add, z.bc),
  0x4b: /* ld bc,(nn) */ (z) => { z.bc = loadWord(z); },
  0x4c: /* neg        */ neg,
  0x4d: /* reti       */ retn,
  0x4e: /* im 0       */ (z) => { z.im = 0; },
  0x4f: /* ld r,a     */ (z) => { z.idleAfterFetch(1); z.r = z.a; },

  0x50: /* in d,(c)   */ (z) => { z.d = withFlags(z, input(z, z.bc)); },
  0x51: /* out (c),d  */ (z) => outputC(z, z.d),
  0x52: /* sbc hl,de  */ (z) => carryThroughHl(z, sub, z.de),
  0x53: /* ld (nn),de */ (z) => storeWord(z, z.de),
  0x54: /* neg        */ neg,
  0x55: /* retn       */ retn,
  0x56: /* im 1       */ (z) => { z.im = 1; },
  0x57: /* ld a,i     */ (z) => loadAFromIOrR(z, z.i),
  0x58: /* in e,(c)   */ (z) => { z.e = withFlags(z, input(z, z.bc)); },
  0x59: /* out (c),e  */ (z) => outputC(z, z.e),
  0x5a: /* adc hl,de  */ (z) => carryThroughHl(z, add, z.de),
  0x5b: /* ld de,(nn) */ (z) => { z.de = loadWord(z); },
  0x5c: /* neg        */ neg,
  0x5d: /* retn       */ retn,
  0x5e: /* im 2       */ (z) => { z.im = 2; },
  0x5f: /* ld a,r     */ (z) => loadAFromIOrR(z, z.r),

  0x60: /* in h,(c)   */ (z) => { z.h = withFlags(z, input(z, z.bc)); },
  0x61: /* out (c),h  */ (z) => outputC(z, z.h),
  0x62: /* sbc hl,hl  */ (z) => carryThroughHl(z, sub, z.hl),
  0x63: /* ld (nn),hl */ (z) => storeWord(z, z.hl),
  0x64: /* neg        */ neg,
  0x65: /* retn       */ retn,
  0x66: /* im 0       */ (z) => { z.im = 0; },
  0x67: /* rrd        */ (z) => rotateDigits(z, false),
  0x68: /* in l,(c)   */ (z) => { z.l = withFlags(z, input(z, z.bc)); },
  0x69: /* out (c),l  */ (z) => outputC(z, z.l),
  0x6a: /* adc hl,hl  */ (z) => carryThroughHl(z, add, z.hl),
  0x6b: /* ld hl,(nn) */ (z) => { z.hl = loadWord(z); },
  0x6c: /* neg        */ neg,
  0x6d: /* retn       */ retn,
  0x6e: /* im 0       */ (z) => { z.im = 0; },
  0x6f: /* rld        */ (z) => rotateDigits(z, true),

  0x70: /* in f,(c)   */ (z) => withFlags(z, input(z, z.bc)),
  0x71: /* out (c),0  */ (z) => outputC(z, 0),
  0x72: /* sbc hl,sp  */ (z) => carryThroughHl(z, sub, z.sp),
  0x73: /* ld (nn),sp */ (z) => storeWord(z, z.sp),
  0x74: /* neg        */ neg,
  0x75: /* retn       */ retn,
  0x76: /* im 1       */ (z) => { z.im = 1; },
  0x78: /* in a,(c)   */ (z) => { z.a = withFlags(z, input(z, z.bc)); },
  0x79: /* out (c),a  */ (z) => outputC(z, z.a),
  0x7a: /* adc hl,sp  */ (z) => carryThroughHl(z, add, z.sp),
  0x7b: /* ld sp,(nn) */ (z) => { z.sp = loadWord(z); },
  0x7c: /* neg        */ neg,
  0x7d: /* retn       */ retn,
  0x7e: /* im 2       */ (z) => { z.im = 2; },

  0xa0: /* ldi        */ (z) => blockLoad(z, 1, false),
  0xa1: /* cpi        */ (z) => blockCompare(z, 1, false),
  0xa2: /* ini        */ (z) => blockInput(z, 1, false),
  0xa3: /* outi       */ (z) => blockOutput(z, 1, false),
  0xa8: /* ldd        */ (z) => blockLoad(z, -1, false),
  0xa9: /* cpd        */ (z) => blockCompare(z, -1, false),
  0xaa: /* ind        */ (z) => blockInput(z, -1, false),
  0xab: /* outd       */ (z) => blockOutput(z, -1, false),

  0xb0: /* ldir       */ (z) => blockLoad(z, 1, true),
  0xb1: /* cpir       */ (z) => blockCompare(z, 1, true),
  0xb2: /* inir       */ (z) => blockInput(z, 1, true),
  0xb3: /* otir       */ (z) => blockOutput(z, 1, true),
  0xb8: /* lddr       */ (z) => blockLoad(z, -1, true),
  0xb9: /* cpdr       */ (z) => blockCompare(z, -1, true),
  0xba: /* indr       */ (z) => blockInput(z, -1, true),
  0xbb: /* otdr       */ (z) => blockOutput(z, -1, true),
}, () => {});

function neg(z: Z80): void {
  z.a = difference(z, 0, z.a, 0);
}

/** `reti` differs only in how it looks to other chips. */
function retn(z: Z80): void {
  z.iff1 = z.iff2;
  ret(z);
}

/** The parity flag shows whether interrupts are on. */
function loadAFromIOrR(z: Z80, value: number): void {
  z.idleAfterFetch(1);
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
  z.a = withFlags(z, (a & 0xf0) | (left ? value >> 4 : value & 0x0f));
  z.memptr = (hl + 1) & 0xffff;
}
