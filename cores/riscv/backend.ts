import type { Backend, Program, ProgramInput } from "../backend.ts";
import type { LayoutName } from "../mars/memory-map.ts";
import { ASSEMBLER_OPTIONS, switchesOf } from "../mars/options.ts";
import { textImage } from "../mars/text-image.ts";
import type { Options, OptionTable } from "../options.ts";
import { riscvArchitecture } from "./architecture.ts";
import { assembleInAnyDialect } from "./assembler/choose-dialect.ts";
import { RISCV_SOURCE } from "./assembler/help.ts";
import { DIALECTS, type Dialect, layoutOf } from "./dialects.ts";
import { recogniseRiscv } from "./recognise.ts";
import { chooseMachine, ledMatrixOf, MACHINE_OPTIONS, type MachineChoice } from "./setup.ts";

const TEMPLATE = `        .data
greeting:
        .string "Hello, RISC-V!\\n"

        .text
main:   la    a0, greeting
        li    a7, 4             # print the string at a0
        ecall
        li    a7, 10            # exit
        ecall
`;

const OPTIONS: OptionTable = {
  dialect: {
    type: "choice",
    choices: DIALECTS,
    help: "The simulator that the source was written for. Default: detected",
  },
  ...ASSEMBLER_OPTIONS,
  ...MACHINE_OPTIONS,
};

export const riscv: Backend = {
  id: "riscv",
  title: "RISC-V (RARS, Venus, Ripes)",
  options: OPTIONS,
  extensions: [".s", ".riscv"],
  language: riscvArchitecture(layoutOf({ dialect: "rars" }), RISCV_SOURCE),
  template: TEMPLATE,
  recognise: recogniseRiscv,
  looksLike: "mips",
  assemble,
  toProgram,
};

type Assembled = ReturnType<typeof assembleInAnyDialect> & { machine: MachineChoice };

function assemble(input: ProgramInput, options: Options): Assembled {
  const chosen = assembleInAnyDialect(input, {
    dialect: options.dialect as Dialect | undefined,
    brasilia: options.host === "brasilia" || undefined,
    layout: options.memoryLayout as LayoutName,
    ledMatrix: ledMatrixOf(options),
    ...switchesOf(options),
  });
  return { ...chosen, machine: chooseMachine(chosen.assembly, chosen.platform, options) };
}

function toProgram({ assembly, platform, notes, library, machine }: Assembled): Program {
  return {
    ...assembly,
    notes: [...notes, ...machine.notes],
    picked: { dialect: platform.dialect, ...machine.picked },
    architecture: riscvArchitecture(layoutOf(platform), RISCV_SOURCE, platform.dialect),
    opensFiles:
      machine.opensFiles || (library !== undefined && ["fopen", "freopen"].some((name) => name in assembly.symbols)),
    exporters: { bin: () => textImage(assembly, layoutOf(platform)) },
    start: async (setup) =>
      new (await import("./machine.ts")).RiscvMachine({ ...assembly, library }, machine.settings, setup),
  };
}
