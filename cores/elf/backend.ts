/** Lets a backend run ELF programs too. The registry adds this, so that the page's first screen does not load it. */

import { bareAssembly, failedAssembly } from "../asm/assemble.ts";
import { startOf } from "../asm/diagnostics.ts";
import type { Assembly, Backend, ProgramInput } from "../backend.ts";
import { SYMBOLS_OPTION } from "../debug-info.ts";
import { type Built, builtProgram, type LinuxTarget, toLinuxProgram } from "../mars/linux/program.ts";
import type { Options } from "../options.ts";
import { bytesOf, type Content } from "../support/files.ts";
import { Unreadable } from "./cursor.ts";
import { describe, type Reading } from "./describe.ts";
import { ElfFile, FileType, identify, SegmentType } from "./file.ts";
import { loadImage } from "./image.ts";

/** What a CPU brings. */
export interface ElfTarget extends Reading, LinuxTarget {
  /** Its number in the file's header. */
  machine: number;
  name: string;
  /** A command that builds a program which runs here. */
  command: string;
  /** The compiler's flags for 32 bits, and for little-endian. */
  flagsFor32Bits: string;
  flagsForLittleEndian: string;
  /** The symbol that the global pointer is set to. */
  globalPointer: string;
  /** What else it cannot run, as in "is for ...; compile it with ...". */
  refusal(file: ElfFile): string | undefined;
}

interface Loaded extends Built {
  /** Tells this from what the backend's own assembler gives. */
  elf: true;
}

export function withElf(backend: Backend, target: ElfTarget): Backend {
  return {
    ...backend,
    options: { ...backend.options, ...SYMBOLS_OPTION },
    recogniseImage: (content) => identify(content)?.machine === target.machine,
    assemble(input, options) {
      const isElf = typeof input.content !== "string" && identify(input.content) !== undefined;
      return isElf ? load(input, options, target) : backend.assemble(input, options);
    },
    toProgram(assembled, options) {
      if ((assembled as Partial<Loaded>).elf) return toLinuxProgram(assembled as Loaded, target);
      const program = backend.toProgram(assembled, options);
      const ignored = "the option `symbols` is ignored, because the program is not an ELF file";
      return options.symbols === undefined ? program : { ...program, notes: [...program.notes, ignored] };
    },
  };
}

function load({ name, content, files }: ProgramInput, options: Options, target: ElfTarget): Loaded {
  let reading = name;
  try {
    const file = open(content, target);
    const { segments, ...image } = loadImage(file);
    reading = (options.symbols as string | undefined) ?? name;
    const named = options.symbols === undefined ? file : open(files.read(reading), target);
    const { notes, ...described } = describe(named, image.layout, files, target);
    const assembly: Assembly = { ...bareAssembly(segments), ...described };
    const layout = { ...image.layout, globalPointer: assembly.symbols[target.globalPointer] ?? 0 };
    return { elf: true, ...builtProgram(name, assembly, { ...image, layout, flags: file.flags }, options, notes) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const hint = `a program that runs here is built like this: \`${target.command}\``;
    return { elf: true, assembly: failedAssembly(startOf(reading), `the file ${error.message}`, hint), notes: [] };
  }
}

function open(content: Content | undefined, target: ElfTarget): ElfFile {
  if (content === undefined) throw new Unreadable("is not in the program's folder");
  const bytes = bytesOf(content);
  const identity = identify(bytes);
  if (identity?.machine !== target.machine) throw new Unreadable(`is not an ELF program for ${target.name}`);
  if (identity.is64Bit) throw new Unreadable(`is a 64-bit program; compile it with \`${target.flagsFor32Bits}\``);
  if (identity.bigEndian) throw new Unreadable(`is big-endian; compile it with \`${target.flagsForLittleEndian}\``);
  const file = new ElfFile(bytes);
  const refusal = linkingRefusal(file) ?? target.refusal(file);
  if (refusal) throw new Unreadable(refusal);
  return file;
}

function linkingRefusal({ type, segments }: ElfFile): string | undefined {
  if (type === FileType.object) return "is an object file; link it, or leave out `-c`";
  if (segments.some((each) => each.type === SegmentType.interpreter))
    return "is linked dynamically; link it with `-static`";
  if (type === FileType.shared) return "is a shared library or has no fixed address; link it with `-static -no-pie`";
  return type === FileType.program ? undefined : "is an ELF file, but not a program";
}
