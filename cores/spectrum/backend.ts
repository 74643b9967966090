import { bareAssembly, failedAssembly } from "../asm/assemble.ts";
import { startOf } from "../asm/diagnostics.ts";
import type { Assembly, Backend, Program, ProgramInput, Segment } from "../backend.ts";
import type { Options } from "../options.ts";
import { baseName, bytesOf, extensionOf, pathBeside, withoutExtension } from "../support/files.ts";
import { hex } from "../support/numerals.ts";
import { listOf } from "../support/suggest.ts";
import { isZip, unzip, ZipError } from "../support/zip.ts";
import { z80Architecture } from "../z80/architecture.ts";
import { ASSEMBLER_OPTIONS, assembleZ80, type Z80Assembly, type Z80Settings } from "../z80/assembler/assemble.ts";
import { recogniseZ80 } from "../z80/assembler/recognise.ts";
import { adviseOnStart } from "./choose-start.ts";
import { blocksOf, rawImage } from "./code-blocks.ts";
import { codeOn } from "./formats/load-plan.ts";
import { readSpectrumFile } from "./formats/read.ts";
import { writeTap } from "./formats/tap.ts";
import { bankOf, FormatError, type SpectrumFile } from "./formats/types.ts";
import { snapshotExporters } from "./formats/write.ts";
import { checkedRom, LoadError, type PowerOn, type Settings, settingsFrom } from "./load.ts";
import { Spectrum } from "./machine.ts";
import { BANK_ORDER, RAM_SIZE, RAM_START, TOP_SLOT } from "./memory-map.ts";
import { chooseForCode, chooseForFile, chooseForRom } from "./needs.ts";
import { StartupError } from "./startup.ts";

/** In the order of preference for a zip that holds several. */
const EXTENSIONS = [".z80", ".tap", ".tzx", ".sna", ".szx", ".scr"];
const REFUSALS = [FormatError, LoadError, StartupError, ZipError];

const TEMPLATE = `; Paints the screen in stripes, then flickers the border.
        org 8000h

        ld hl,5800h             ; the first of 768 attribute bytes
paint:  ld a,l
        and %00111000           ; bits 3-5 are the paper's colour
        ld (hl),a
        inc hl
        ld a,h
        cp 5bh
        jr nz,paint

border: out (0feh),a
        inc a
        and 7
        djnz $                  ; wait
        jr border
`;

export const spectrum: Backend<Loaded> = {
  id: "spectrum",
  title: "ZX Spectrum",
  extensions: [...EXTENSIONS, ".bin", ".rom"],
  language: z80Architecture,
  template: TEMPLATE,
  options: {
    origin: {
      type: "integer",
      min: 0,
      max: 0xffff,
      default: 0x8000,
      help: "The load address of a .bin file, or of source with no `org`",
    },
    model: {
      type: "choice",
      choices: ["48", "128"],
      formerly: "48",
      help: "The Spectrum model. Use 128 for a +2 too. Default: detected",
    },
    issue: {
      type: "choice",
      choices: ["2", "3"],
      help: "The version of the 48K's circuit board. Some early games need issue 2",
    },
    rom: {
      type: "file",
      help: "A ROM file to replace the built-in ROM: 16K, or 32K for the 128K. `opense` uses OpenSE BASIC, if installed",
    },
    start: {
      type: "choice",
      choices: ["direct", "usr", "prompt"],
      formerly: "direct",
      help: "`direct` starts the code on a blank machine, `usr` starts it as RANDOMIZE USR does, and `prompt` waits in BASIC. Default: detected",
    },
    ...ASSEMBLER_OPTIONS,
    kempston: { type: "boolean", default: true, help: "Connect a Kempston joystick" },
    fastLoad: { type: "boolean", default: true, help: "Load ordinary tape blocks at once, not at the tape's speed" },
  },
  recognise: recogniseZ80,
  assemble: (input, options) => orRefusal(input.name, () => load(unzipped(input), options)),
  toProgram,
};

/** Turns what is wrong with a file into its diagnostic. */
export function orRefusal(name: string, load: () => Loaded): Loaded {
  try {
    return load();
  } catch (error) {
    if (!(error instanceof Error && REFUSALS.some((kind) => error instanceof kind))) throw error;
    const hint = error instanceof LoadError ? error.hint : undefined;
    return { assembly: failedAssembly(startOf(name), error.message, hint) };
  }
}

export interface Loaded {
  assembly: Assembly;
  /** What was worked out from source, before the machine was set up. */
  notes?: string[];
  picked?: Options;
  /** Left out if there are errors. */
  powerOn?: PowerOn & { picked?: Options };
  /** Of source or a raw file, which can be written to a tape. */
  code?: { name: string; entry: number; pagedBank?: number };
}

/** The program in a zip, with a picture as the last resort. Of several alike, the first by name is side 1. */
function unzipped(input: ProgramInput): ProgramInput {
  const { name, content, files } = input;
  if (extensionOf(name) !== ".zip" && (typeof content === "string" || !isZip(content))) return input;
  const entries = unzip(bytesOf(content));
  const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
  const [chosen] = EXTENSIONS.flatMap((extension) => sorted.filter(([path]) => extensionOf(path) === extension));
  if (!chosen) throw new LoadError(`the zip holds no ${listOf(EXTENSIONS, "or")} file`);
  const [path, bytes] = chosen;
  const read = (wanted: string) => entries.get(pathBeside(path, wanted)) ?? files.read(wanted);
  return { name: baseName(path), content: bytes, files: { read } };
}

function load(input: ProgramInput, options: Options): Loaded {
  const settings = settingsFrom(options, input.files);
  const origin = Number(options.origin);
  const bytes = bytesOf(input.content);
  if (bytes.length === 0 && input.content !== "") throw new LoadError("the file is empty");
  const extension = extensionOf(input.name);
  if (extension === ".rom") {
    return { assembly: bareAssembly(), powerOn: chooseForRom(checkedRom(input.name, bytes), settings) };
  }
  if (extension === ".bin") {
    if (origin + bytes.length > 0x10000) {
      throw new LoadError(`${bytes.length} bytes do not fit in memory from ${hex(origin, 4)}`, "set a lower `origin`");
    }
    return loadedCode(input.name, bareAssembly([{ address: origin, data: bytes }]), origin, settings);
  }
  const file = readSpectrumFile(input.name, bytes);
  if (file) return { assembly: bareAssembly(segmentsOf(file)), powerOn: chooseForFile(file, settings, input.files) };
  const { dialect, defines, autoLocal } = options as Partial<Z80Settings>;
  const source = assembleZ80(input, { origin, dialect, defines, autoLocal });
  return loadedSource(input.name, source, { ...settings, pagedBank: source.pagedBank }, options.start !== undefined);
}

function loadedSource(name: string, source: Z80Assembly, settings: Settings, startIsGiven: boolean): Loaded {
  const { entry, entryWord, model, pagedBank, notes, picked, ...assembly } = source;
  if (!assembly.ok) return { assembly, notes };
  const { usrBecause, warning } = settings.start === "direct" ? adviseOnStart(source) : {};
  const isPicked = usrBecause !== undefined && !startIsGiven;
  const start = isPicked ? "usr" : settings.start;
  const advice = isPicked ? `picked start: usr, because ${usrBecause}` : warning;
  const loaded = loadedCode(name, assembly, entry, { ...settings, start });
  return { ...loaded, notes: advice ? [...notes, advice] : notes, picked: { ...picked, start } };
}

/** What there is to disassemble: a snapshot's memory, or a tape's code. */
function segmentsOf(file: SpectrumFile): Segment[] {
  if (file.kind === "snapshot") {
    const { image } = file;
    if (image.ram.length === RAM_SIZE) return [{ address: RAM_START, data: image.ram.slice() }];
    const address = (index: number): number => Math.min(RAM_START * (index + 1), TOP_SLOT);
    return BANK_ORDER.map((bank, index) => ({ address: address(index), bank, data: bankOf(image, bank).slice() }));
  }
  const blocks = file.kind === "tape" ? codeOn(file.tape) : [];
  return blocks.map(({ address, bytes }) => ({ address, data: bytes.subarray(0, 0x10000 - address) }));
}

export function loadedCode(name: string, assembly: Assembly, entry: number, settings: Settings): Loaded {
  const blocks = blocksOf(assembly);
  const powerOn = chooseForCode(blocks, entry, settings);
  return { assembly, powerOn, code: { name, entry, pagedBank: settings.pagedBank } };
}

function toProgram({ assembly, notes = [], picked, powerOn, code }: Loaded): Program {
  const common = { ...assembly, architecture: z80Architecture };
  if (!powerOn) {
    const start = (): Promise<never> => Promise.reject(new Error("a program with errors cannot start"));
    return { ...common, notes, exporters: {}, start };
  }
  const { hardware, image } = powerOn;
  const codeExporters = code && {
    bin: () => rawImage(assembly),
    tap: () => writeTap(withoutExtension(code.name), blocksOf(assembly), code.entry, code.pagedBank),
  };
  return {
    ...common,
    notes: [...notes, ...powerOn.notes],
    picked: { ...picked, ...powerOn.picked },
    exporters: { ...codeExporters, ...snapshotExporters(() => image) },
    async start() {
      if (image.paging === undefined) return new Spectrum(hardware, image);
      const { Board128K } = await import("./128k/board.ts");
      return new Spectrum(hardware, image, Board128K);
    },
  };
}
