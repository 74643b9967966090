import { bareAssembly, failedAssembly } from "../asm/assemble.ts";
import { startOf } from "../asm/diagnostics.ts";
import type { Assembly, Backend, Program, ProgramInput } from "../backend.ts";
import { readBitmapComments } from "../mars/devices/bitmap-comments.ts";
import type { BitmapSettings } from "../mars/devices/bitmap-display.ts";
import { contains, LAYOUTS, type LayoutName, type MemoryLayout } from "../mars/memory-map.ts";
import type { Options } from "../options.ts";
import { bytesOf, extensionOf } from "../support/files.ts";
import { hex } from "../support/numerals.ts";
import { mipsArchitecture } from "./architecture.ts";
import { assembleMips } from "./assembler/assemble.ts";
import type { HostSettings } from "./hosts/create.ts";
import { baseInCode, commentsOf, detectHost, mayOpenFiles } from "./hosts/detect.ts";
import type { HostName } from "./hosts/host.ts";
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
  const { notes, ...hostSettings } = chooseHost(assembly, options, LAYOUTS[layout]);
  const settings: MipsSettings = {
    ...hostSettings,
    layout,
    delaySlots,
    selfModifying: options.selfModifying as boolean,
    mainReturns: options.dialect === "extended",
    arguments: (options.arguments ?? []) as string[],
    clockHz: options.clock as number,
  };
  return { assembly, settings, notes, opensFiles: mayOpenFiles(assembly, LAYOUTS[layout]) };
}

function toProgram({ assembly, settings, notes, opensFiles }: Assembled): Program {
  const { layout, host, bitmap } = settings;
  return {
    ...assembly,
    notes,
    picked: { host, ...(host === "bitmap" ? bitmap : {}) },
    architecture: mipsArchitecture(layout),
    opensFiles,
    exporters: { bin: () => textImage(assembly, LAYOUTS[layout]) },
    start: async (setup) => new MipsMachine(assembly, settings, setup),
  };
}

/** Options come first, then what the source says, then MARS's defaults. */
function chooseHost(assembly: Assembly, options: Options, layout: MemoryLayout): HostSettings & { notes: string[] } {
  const comments = commentsOf(assembly);
  const stated = readBitmapComments(comments, layout);
  const bitmap = { unitWidth: 1, unitHeight: 1, displayWidth: 512, displayHeight: 256, baseAddress: layout.dataBase };
  const names = Object.keys(bitmap) as (keyof BitmapSettings)[];
  for (const name of names) bitmap[name] = (options[name] as number | undefined) ?? stated[name] ?? bitmap[name];

  const notes: string[] = [];
  let host = options.host as HostName | undefined;
  if (host === undefined) {
    const given = names.find((name) => options[name] !== undefined);
    const picked = given
      ? ({ host: "bitmap", because: `the option ${given} is set` } as const)
      : detectHost(assembly, layout, comments, stated);
    if (picked) notes.push(`picked host: ${picked.host}, because ${picked.because}`);
    host = picked?.host ?? "console";
  }
  if (host === "bitmap" && options.baseAddress === undefined && stated.baseAddress === undefined) {
    bitmap.baseAddress = (options.host === undefined ? baseInCode(assembly) : undefined) ?? bitmap.baseAddress;
  }
  if (host === "bitmap" && names.some((name) => options[name] === undefined)) {
    const { unitWidth, unitHeight, displayWidth, displayHeight, baseAddress } = bitmap;
    const fromComments = names.some((name) => options[name] === undefined && stated[name] !== undefined);
    const shape = `${displayWidth} x ${displayHeight} pixels in units of ${unitWidth} x ${unitHeight}`;
    notes.push(`bitmap display: ${shape} at ${hex(baseAddress, 8)}${fromComments ? ", from the comments" : ""}`);
  }
  return { host, bitmap, blocks: (options.blocks ?? []) as number[], notes };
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

/** The text segment from its start, with zeros in any gaps. */
function textImage({ segments }: Assembly, { text }: MemoryLayout): Uint8Array {
  const parts = segments.filter(({ address }) => contains(text, address));
  const end = parts.reduce((last, { address, data }) => Math.max(last, address + data.length), text.start);
  const image = new Uint8Array(end - text.start);
  for (const { address, data } of parts) image.set(data, address - text.start);
  return image;
}
