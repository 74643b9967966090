import { destination, F0, FCC } from "../../mars/cpu/slots.ts";
import { signed } from "../../support/numerals.ts";
import { bitFieldOf, type Mnemonic, readField } from "../isa/instructions.ts";
import { even } from "./core.ts";
import { loadFloat, storeFloat } from "./integer.ts";
import { fd, fs, type Operation, rd, rs, rt } from "./operation.ts";
import { FCSR, THREAD } from "./register-file.ts";

/** Numbers of a hardware register, and of the FPU's control register. */
export const THREAD_POINTER = 29;
export const CONTROL = 31;
/** Flag 0 is bit 23 of the control register, and flags 1 to 7 are its top bits. */
export const FLAG_BITS = 0xfe800000;

export const RELEASE_2_OPERATIONS: Partial<Record<Mnemonic, Operation>> = {
  seb: fromRt((value) => signed(value, 8)),
  seh: fromRt((value) => signed(value, 16)),
  wsbh: fromRt((value) => ((value & 0x00ff00ff) << 8) | ((value >>> 8) & 0x00ff00ff)),
  rotr: fromRt((value, word) => rotateRight(value, readField("shift", word))),
  rotrv: fromRt((value, word, r) => rotateRight(value, r[rs(word)])),
  ext: ({ registers: r }, word) => {
    const { position, mask } = bitFieldOf("width", word);
    r[destination(rt(word))] = (r[rs(word)] & mask) >>> position;
  },
  ins: ({ registers: r }, word) => {
    const { position, mask } = bitFieldOf("lastBit", word);
    r[destination(rt(word))] = (r[rt(word)] & ~mask) | ((r[rs(word)] << position) & mask);
  },
  rdhwr: ({ registers: r }, word) => {
    r[destination(rt(word))] = rd(word) === THREAD_POINTER ? r[THREAD] : 0;
  },
  cfc1: ({ registers: r }, word) => {
    const flags = ((r[FCC] & 1) << 23) | ((r[FCC] & 0xfe) << 24);
    r[destination(rt(word))] = rd(word) === CONTROL ? r[FCSR] | flags : 0;
  },
  ctc1: ({ registers: r }, word) => {
    if (rd(word) !== CONTROL) return;
    r[FCSR] = r[rt(word)] & ~FLAG_BITS;
    r[FCC] = ((r[rt(word)] >>> 23) & 1) | ((r[rt(word)] >>> 24) & 0xfe);
  },
  lwxc1: ({ registers: r }, word, bus) => loadFloat(r, F0 + fd(word), bus, indexedAddress(r, word), 4),
  ldxc1: ({ registers: r }, word, bus) => loadFloat(r, F0 + even(fd(word)), bus, indexedAddress(r, word), 8),
  swxc1: ({ registers: r }, word, bus) => storeFloat(r, F0 + fs(word), bus, indexedAddress(r, word), 4),
  sdxc1: ({ registers: r }, word, bus) => storeFloat(r, F0 + even(fs(word)), bus, indexedAddress(r, word), 8),
};

export function indexedAddress(registers: Int32Array, word: number): number {
  return (registers[rs(word)] + registers[rt(word)]) | 0;
}

function fromRt(compute: (value: number, word: number, registers: Int32Array) => number): Operation {
  return ({ registers: r }, word) => {
    r[destination(rd(word))] = compute(r[rt(word)], word, r);
  };
}

function rotateRight(value: number, count: number): number {
  return (value >>> count) | (value << -count);
}
