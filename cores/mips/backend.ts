import { bareAssembly, failedAssembly } from "../asm/assemble.ts";
import { startOf } from "../asm/diagnostics.ts";
import type { Assembly, Backend, Program, ProgramInput } from "../backend.ts";
import { chooseHost } from "../mars/choose-host.ts";
import { type Built, toLinuxProgram } from "../mars/linux/program.ts";
import { LAYOUTS, type LayoutName, type MemoryLayout } from "../mars/memory-map.ts";
import { runSettingsOf, switchesOf } from "../mars/options.ts";
import { textImage } from "../mars/text-image.ts";
import type { Options } from "../options.ts";
import { bytesOf, extensionOf } from "../support/files.ts";
import { mipsArchitecture } from "./architecture.ts";
import { assembleMips, isFromMipsCompiler } from "./assembler/assemble.ts";
import type { DialectName } from "./assembler/forms.ts";
import { buildGnuProgram, withCompilerAdvice } from "./gnu-program.ts";
import { MIPS_LINUX } from "./linux-target.ts";
import { type MipsSettings, startMips } from "./machine.ts";
import { MIPS_OPTIONS } from "./options.ts";
import { MipsSurvey } from "./survey.ts";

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

export const mips: Backend<Assembled | Built> = {
  id: "mips",
  title: "MIPS32 (MARS)",
  options: MIPS_OPTIONS,
  extensions: [".s", ".mips", ".bin"],
  language: mipsArchitecture(),
  template: TEMPLATE,
  recognise: (lines) => lines.filter((line) => TELLTALE.test(line)).length,
  assemble,
  toProgram: (built) => ("settings" in built ? toProgram(built) : toLinuxProgram(built, MIPS_LINUX)),
};

interface Assembled {
  assembly: Assembly & { entry: number };
  settings: MipsSettings;
  notes: string[];
  picked: Options;
  opensFiles: boolean;
}

function assemble(input: ProgramInput, options: Options): Assembled | Built {
  const layout = options.memoryLayout as LayoutName;
  const delaySlots = options.delaySlots as boolean;
  const dialect = options.dialect as DialectName | undefined;
  const switches = switchesOf(options);
  const isImage = extensionOf(input.name) === ".bin";
  if (dialect === "gnu" && !isImage) return buildGnuProgram(input, switches, options);
  let assembly = isImage
    ? loadTextImage(input, LAYOUTS[layout])
    : assembleMips(input, { ...switches, dialect: dialect === "extended" ? dialect : "mars", delaySlots, layout });
  // MARS takes a compiler's output only if someone has edited it for MARS, and then it stays MARS's.
  if (!assembly.ok && !dialect && isFromMipsCompiler(input)) {
    const built = buildGnuProgram(input, switches, options);
    const notes = ["picked dialect: gnu, because a compiler made this source", ...built.notes];
    return { ...built, notes, picked: { dialect: "gnu", ...built.picked }, withoutCompiler: { dialect: "mars" } };
  }
  if (!assembly.ok) assembly = withCompilerAdvice(assembly, input);
  const survey = new MipsSurvey(assembly, LAYOUTS[layout]);
  const { notes, picked, ...host } = chooseHost(assembly, options, LAYOUTS[layout], survey, survey.tetris(assembly));
  const [blocks, likeSpim] = [(options.blocks ?? []) as number[], dialect === "extended"];
  const settings: MipsSettings = { ...host, ...runSettingsOf(options), blocks, layout, delaySlots, likeSpim };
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
    start: async (setup) => startMips(assembly, settings, setup),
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
