import type { Architecture } from "../architecture.ts";
import { pairsIn } from "../language.ts";
import { sharedArchitecture } from "../mars/architecture.ts";
import type { MemoryLayout } from "../mars/memory-map.ts";
import { cached } from "../support/collections.ts";
import { hex } from "../support/numerals.ts";
import { DIRECTIVES, includes } from "./assembler/directives.ts";
import { instructionHelp } from "./assembler/help.ts";
import { allowsCompressed, type Dialect } from "./dialects.ts";
import { dataflow } from "./isa/dataflow.ts";
import { disassemble } from "./isa/disassembler.ts";
import { effects } from "./isa/effects.ts";
import { fetchInstruction } from "./isa/fetch.ts";
import { gdbTarget } from "./isa/gdb-target.ts";
import { describeRegisters, FLOAT_REGISTER_NAMES, REGISTER_NAMES, registerAliases } from "./isa/registers.ts";

const help = cached(instructionHelp);

const named = (pattern: RegExp): string[] => REGISTER_NAMES.filter((name) => pattern.test(name));

export function riscvArchitecture(layout: MemoryLayout, dialect: Dialect): Architecture {
  const compressed = allowsCompressed(dialect);
  const [serviceNumber, serviceArguments] = dialect === "venus" ? ["a0", named(/^a[1-4]/)] : ["a7", named(/^a[0-3]/)];
  return {
    name: "RV32",
    cellUnits: compressed ? 1 : 4,
    registers: describeRegisters(),
    registerAliases: registerAliases(),
    convention: {
      stackPointer: "sp",
      returnRegister: "ra",
      arguments: named(/^a\d/),
      results: ["a0", "a1"],
      floatArguments: FLOAT_REGISTER_NAMES.filter((name) => name.startsWith("fa")),
      floatResults: ["fa0", "fa1"],
      saved: named(/^s\d|^[gt]p/),
      temporaries: named(/^t\d|^a[2-7]/),
      returnAddress: layout.text.end - 4,
    },
    decode: (peek, address, label) => disassemble(fetchInstruction(peek, address, compressed), address, label),
    dataflow: (peek, address) => dataflow(fetchInstruction(peek, address, compressed)),
    datapath: { fields: ["rs1", "rs2", "rd", "imm"], extender: "Imm Gen", targetsFromOwnAddress: true },
    effects: (peek, address) => effects(fetchInstruction(peek, address, compressed), serviceNumber, serviceArguments),
    gdb: gdbTarget,
    originDirective: (address) => `.text ${hex(address, 8)}`,
    opposites: pairsIn("beq/bne blt/bge bgt/ble bltu/bgeu bgtu/bleu beqz/bnez bltz/bgez bgtz/blez seqz/snez"),
    includes,
    get instructions() {
      return help();
    },
    directives: DIRECTIVES,
    ...sharedArchitecture(layout),
  };
}
