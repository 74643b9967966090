import { bareAssembly, failedAssembly } from "../asm/assemble.ts";
import { startOf } from "../asm/diagnostics.ts";
import type { Assembly, Backend, Program, ProgramInput } from "../backend.ts";
import { chooseHost } from "../mars/choose-host.ts";
import { LAYOUTS, type LayoutName, type MemoryLayout } from "../mars/memory-map.ts";
import { textImage } from "../mars/text-image.ts";
import type { Options } from "../options.ts";
import { bytesOf, extensionOf } from "../support/files.ts";
import { mipsArchitecture } from "./architecture.ts";
import { assembleMips } from "./assembler/assemble.ts";
import { MipsSurvey } from "./hosts/detect.ts";
import { MipsMachine, type MipsSettings } from "./machine.ts";
import { MIPS_OPTIONS } from "./options.ts";

const TEMPLATE = `        .data
greeting:
        .asciiz "Hello, MIPS!\\n"

        .text
main:   la    $a0, greeting
        li    $v0, 4            # print the string at $a0
        syscall
        li    $v0, 10           # exit
        syscall
`;

/** A named register, a numbered one that cannot be a hexadecimal number, `syscall`, a mnemonic or a directive of MIPS alone. */
const TELLTALE =
  /^[^#;]*(\$(zero|at|[gs]p|fp|ra|[vtsk]\d)\b|\$\w+\s*,\s*[^\s(]*\(\$\w|\b(b(eq|ne|[gl][et])[zu]?|l[ia]|lui|[ls]\.[sd]|[ls][wd]c1|[a-z.]+\.[sdw])\s+\$\w|(?<!\b(?:d[bwm]|def[bwm]|byte|word|dat)\b.*)\$\d+\s*,\s*\$\d|\bsyscall\b|^\s*\.(data|text)\s*(#|$)|\.(globl|eqv|end_macro|ktext|kdata|half|float|double)\b)/i;

export const mips: Backend = {
  id: "mips",
  title: "MIPS32 (MARS)",
  options: MIPS_OPTIONS,
  extensions: [".s", ".mips", ".bin"],
  language: mipsArchitecture(),
  template: TEMPLATE,
  recognise: (lines) => lines.filter((line) => TELLTALE.test(line)).length,
  assemble,
  toProgram,
};

interface Assembled {
  assembly: Assembly & { entry: number };
  settings: MipsSettings;
  notes: string[];
  picked: Options;
  opensFiles: boolean;
}

function assemble(input: ProgramInput, options: Options): Assembled {
  const layout = options.memoryLayout as LayoutName;
  const delaySlots = options.delaySlots as boolean;
  const assembly =
    extensionOf(input.name) === ".bin"
      ? loadTextImage(input, LAYOUTS[layout])
      : assembleMips(input, {
          dialect: options.dialect as "mars" | "extended",
          delaySlots,
          startAtMain: options.startAtMain as boolean,
          pseudoInstructions: options.pseudoInstructions as boolean,
          warningsAreErrors: options.warningsAreErrors as boolean,
          layout,
          link: (options.link ?? []) as string[],
        });
  const survey = new MipsSurvey(assembly, LAYOUTS[layout]);
  const { notes, picked, ...hostSettings } = chooseHost(
    assembly,
    options,
    LAYOUTS[layout],
    survey,
    survey.tetris(assembly),
  );
  const settings: MipsSettings = {
    ...hostSettings,
    blocks: (options.blocks ?? []) as number[],
    layout,
    delaySlots,
    selfModifying: options.selfModifying as boolean,
    likeSpim: options.dialect === "extended",
    arguments: (options.arguments ?? []) as string[],
    clockHz: options.clock as number,
  };
  return { assembly, settings, notes, picked, opensFiles: survey.mayOpenFiles };
}

function toProgram({ assembly, settings, notes, picked, opensFiles }: Assembled): Program {
  const { layout } = settings;
  return {
    notes,
    picked,
    architecture: mipsArchitecture(layout, settings.likeSpim),
    opensFiles,
    exporters: { bin: () => textImage(assembly, LAYOUTS[layout]) },
    start: async (setup) => new MipsMachine(assembly, settings, setup),
    ...assembly,
  };
}

/** Little-endian instruction words, as MARS's `dump .text Binary` writes them. */
function loadTextImage({ name, content }: ProgramInput, { text }: MemoryLayout): Assembly & { entry: number } {
  const data = bytesOf(content);
  const fits = data.length > 0 && data.length % 4 === 0 && data.length <= text.end - text.start;
  const problem = `${data.length} bytes are not a whole number of instructions that fit in the text segment`;
  return {
    ...(fits ? bareAssembly([{ address: text.start, data }]) : failedAssembly(startOf(name), problem)),
    entry: text.start,
  };
}
