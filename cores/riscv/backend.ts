import type { Backend, Program, ProgramInput } from "../backend.ts";
import type { LayoutName } from "../mars/memory-map.ts";
import { switchesOf } from "../mars/options.ts";
import { textImage } from "../mars/text-image.ts";
import type { Options } from "../options.ts";
import { riscvArchitecture } from "./architecture.ts";
import { assembleInAnyDialect } from "./assembler/choose-dialect.ts";
import { type Dialect, layoutOf } from "./dialects.ts";
import { RISCV_OPTIONS } from "./options.ts";
import { recogniseRiscv } from "./recognise.ts";
import { chooseMachine, ledMatrixOf, type MachineChoice } from "./setup.ts";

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

export const riscv: Backend = {
  id: "riscv",
  title: "RISC-V (RARS, Venus, Ripes)",
  options: RISCV_OPTIONS,
  extensions: [".s", ".riscv"],
  language: riscvArchitecture(layoutOf({ dialect: "rars" }), "rars"),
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
  const architecture = riscvArchitecture(layoutOf(platform), platform.dialect);
  return {
    ...assembly,
    notes: [...notes, ...machine.notes],
    picked: { dialect: platform.dialect, ...machine.picked },
    architecture,
    opensFiles:
      machine.opensFiles || (library !== undefined && ["fopen", "freopen"].some((name) => name in assembly.symbols)),
    exporters: { bin: () => textImage(assembly, layoutOf(platform)) },
    start: async (setup) =>
      (await import("./machine.ts")).startRiscv({ ...assembly, library }, machine.settings, architecture, setup),
  };
}
