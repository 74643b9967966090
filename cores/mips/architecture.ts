import type { Architecture } from "../architecture.ts";
import { assemblyIncludes, pairsIn } from "../language.ts";
import { sharedArchitecture } from "../mars/architecture.ts";
import { contains, LAYOUTS, type LayoutName, type MemoryLayout } from "../mars/memory-map.ts";
import { cached } from "../support/collections.ts";
import { hex } from "../support/numerals.ts";
import { DIRECTIVES } from "./assembler/directives.ts";
import { instructionHelp } from "./assembler/help.ts";
import { dataflow, wordAt } from "./isa/dataflow.ts";
import { decodeWord } from "./isa/disassembler.ts";
import { effects } from "./isa/effects.ts";
import { gdbTarget } from "./isa/gdb-target.ts";
import { findInMars, findInstruction } from "./isa/instructions.ts";
import { describeRegisters, registerAliases } from "./isa/registers.ts";

const help = cached(instructionHelp);
const described: Record<string, Architecture | undefined> = {};

/** Every scenario starts a machine, so each layout is described only once. */
export function mipsArchitecture(layoutName: LayoutName = "default", release2 = false): Architecture {
  const key = `${layoutName} ${release2}`;
  described[key] ??= describeMips(LAYOUTS[layoutName], release2);
  return described[key];
}

/** Without `release2`, only what MARS has is an instruction. */
export function describeMips(layout: MemoryLayout, release2: boolean): Architecture {
  const find = release2 ? findInstruction : findInMars;
  return {
    name: "MIPS32",
    cellUnits: 4,
    registers: describeRegisters(),
    registerAliases: registerAliases(),
    convention: {
      stackPointer: "sp",
      returnRegister: "ra",
      arguments: ["a0", "a1", "a2", "a3"],
      results: ["v0", "v1"],
      floatArguments: ["f12", "f14"],
      floatResults: ["f0", "f2"],
      saved: ["s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "gp", "fp"],
      temporaries: ["a0", "a1", "a2", "a3", "t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8", "t9"],
      returnAddress: layout.text.end - 4,
    },
    decode: (peek, address, label) => decodeWord(wordAt(peek, address), address, label, find),
    dataflow,
    effects,
    gdb: gdbTarget,
    originDirective: (address) => `${contains(layout.kernelText, address) ? ".ktext" : ".text"} ${hex(address, 8)}`,
    opposites: pairsIn("beq/bne blt/bge bgt/ble bltu/bgeu bgtu/bleu beqz/bnez bltz/bgez bgtz/blez seq/sne bc1t/bc1f"),
    includes: assemblyIncludes,
    get instructions() {
      return help();
    },
    directives: DIRECTIVES,
    ...sharedArchitecture(layout),
  };
}
