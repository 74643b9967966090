import { productHigh } from "../../mars/cpu/arithmetic.ts";
import { Exception } from "../../mars/cpu/exception.ts";
import type { Bus } from "../../mars/cpu/memory.ts";
import { hex, signed } from "../../support/numerals.ts";
import { readField } from "../isa/fields.ts";
import type { Mnemonic } from "../isa/instructions.ts";
import type { RiscvCore } from "./core.ts";
import { type Operation, rd, result, rs1, rs2 } from "./operation.ts";
import { floatSlot, RESERVED } from "./register-file.ts";

/** The integer and memory instructions that the fast loop declines, always or when they leave its pages. */
export const INTEGER_OPERATIONS: Partial<Record<Mnemonic, Operation>> = {
  mulhsu: ({ registers: r }, word) => {
    const [a, b] = [r[rs1(word)], r[rs2(word)]];
    r[result(word)] = productHigh(a, b) + ((b >> 31) & a);
  },

  lb: load((bus, address) => signed(bus.load(address, 1), 8)),
  lbu: load((bus, address) => bus.load(address, 1)),
  lh: load((bus, address) => signed(bus.load(address, 2), 16)),
  lhu: load((bus, address) => bus.load(address, 2)),
  lw: load((bus, address) => bus.load(address, 4)),
  sb: store(1),
  sh: store(2),
  sw: store(4),
  flw: (core, word, bus) => core.setSingleBits(rd(word), bus.load(loadAddress(core, word), 4)),
  fsw: (core, word, bus) => bus.store(storeAddress(core, word), 4, core.registers[floatSlot(rs2(word))]),
  // As in RARS, a double may be loaded from any multiple of 4, and stored anywhere.
  fld: (core, word, bus) => {
    const address = loadAddress(core, word);
    core.setWords(rd(word), bus.load(address, 4), bus.load((address + 4) | 0, 4));
  },
  fsd: (core, word, bus) => {
    const [address, slot] = [storeAddress(core, word), floatSlot(rs2(word))];
    const size = address & 3 ? 1 : 4;
    for (let at = 0; at < 8; at += size) bus.check((address + at) | 0, size, "store");
    for (let at = 0; at < 8; at += size) {
      bus.store((address + at) | 0, size, core.registers[slot + (at >> 2)] >> (8 * (at & 3)));
    }
  },

  "lr.w": ({ registers: r }, word, bus) => {
    const address = aligned(r[rs1(word)], "load");
    r[result(word)] = bus.load(address, 4);
    r[RESERVED] = address | 1;
  },
  "sc.w": ({ registers: r }, word, bus) => {
    const address = aligned(r[rs1(word)], "store");
    const succeeds = r[RESERVED] === (address | 1);
    if (succeeds) bus.store(address, 4, r[rs2(word)]);
    r[RESERVED] = 0;
    r[result(word)] = succeeds ? 0 : 1;
  },
  "amoswap.w": atomic((_, b) => b),
  "amoadd.w": atomic((a, b) => (a + b) | 0),
  "amoand.w": atomic((a, b) => a & b),
  "amoor.w": atomic((a, b) => a | b),
  "amoxor.w": atomic((a, b) => a ^ b),
  "amomin.w": atomic(Math.min),
  "amomax.w": atomic(Math.max),
  "amominu.w": atomic((a, b) => Math.min(a >>> 0, b >>> 0) | 0),
  "amomaxu.w": atomic((a, b) => Math.max(a >>> 0, b >>> 0) | 0),
};

function loadAddress({ registers }: RiscvCore, word: number): number {
  return (registers[rs1(word)] + readField("immediate", word)) | 0;
}

function storeAddress({ registers }: RiscvCore, word: number): number {
  return (registers[rs1(word)] + readField("storeOffset", word)) | 0;
}

function load(read: (bus: Bus, address: number) => number): Operation {
  return (core, word, bus) => {
    core.registers[result(word)] = read(bus, loadAddress(core, word));
  };
}

function store(size: number): Operation {
  return (core, word, bus) => bus.store(storeAddress(core, word), size, core.registers[rs2(word)]);
}

function atomic(combine: (inMemory: number, operand: number) => number): Operation {
  return ({ registers: r }, word, bus) => {
    const address = aligned(r[rs1(word)], "store");
    bus.check(address, 4, "store");
    const old = bus.load(address, 4) | 0;
    bus.store(address, 4, combine(old, r[rs2(word)]));
    r[result(word)] = old;
  };
}

/** An atomic access must be aligned even where others need not be. */
function aligned(address: number, action: "load" | "store"): number {
  if ((address & 3) === 0) return address;
  const message = `an atomic instruction cannot use ${hex(address, 8)}: the address is not a multiple of 4`;
  throw new Exception(`address-${action}`, message, undefined, {
    address: address >>> 0,
    size: 4,
    problem: "misaligned",
  });
}
