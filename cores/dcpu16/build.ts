/** Turns source or an image into a program, and works out whatever the options leave open. */
import { bareAssembly, failedAssembly } from "../asm/assemble.ts";
import { startOf } from "../asm/diagnostics.ts";
import type { Assembly, Program, ProgramInput, Segment } from "../backend.ts";
import type { Options } from "../options.ts";
import { extensionOf } from "../support/files.ts";
import { looksBinary } from "../support/text.ts";
import { architectureOf } from "./architecture.ts";
import { assembleAs } from "./assembler/assembler.ts";
import type { Arrows } from "./devices/key-ring.ts";
import { type ByteOrder, bytesOfWords, detectByteOrder, flatten, imageProblem, wordsOf } from "./image.ts";
import { VERSIONS, type Version } from "./instructions.ts";
import { Dcpu16Machine } from "./machine.ts";
import { NO_EVIDENCE, type Verdict, versionOfWords } from "./version.ts";
import type { Settings } from "./wiring.ts";

export const SOURCE_EXTENSIONS = [".dasm16", ".dasm"];
/** Tools used these for source and for images alike, so the content decides. */
export const MIXED_EXTENSIONS = [".dcpu16", ".dcpu"];
export const IMAGE_EXTENSION = ".bin";

interface Loaded {
  assembly: Assembly;
  version: Version;
  /** Of an image. */
  order?: ByteOrder;
  notes: string[];
}

export function assemble(input: ProgramInput, options: Options): Loaded {
  const wanted = options.version as Version | undefined;
  const bytes = imageBytes(input);
  return bytes
    ? loadImage(input.name, bytes, wanted, options.byteOrder as ByteOrder | undefined)
    : loadSource(input, wanted);
}

export function toProgram({ assembly, version, order, notes }: Loaded, options: Options): Program {
  const byteOrder = options.byteOrder as ByteOrder | undefined;
  const settings: Settings = {
    version,
    arrows: options.arrows as Arrows,
    whiteOnBlack: options.whiteOnBlack === true,
    liveFont: options.liveFont === true,
    deviceOrder: String(options.deviceOrder).split(","),
  };
  return {
    ...assembly,
    notes,
    picked: { version, ...(order && { byteOrder: order }) },
    architecture: architectureOf(version),
    exporters: { bin: () => bytesOfWords(flatten(assembly.segments), byteOrder ?? "big") },
    start: async () => new Dcpu16Machine(settings, order ? assembly.segments : withoutGaps(assembly)),
  };
}

function imageBytes({ name, content }: ProgramInput): Uint8Array | undefined {
  const extension = extensionOf(name);
  if (typeof content === "string" || SOURCE_EXTENSIONS.includes(extension)) return undefined;
  return extension === IMAGE_EXTENSION || looksBinary(content) || isShortCode(content) ? content : undefined;
}

/** A few instructions may hold no control character, but they end in a jump, which is never text. */
function isShortCode(bytes: Uint8Array): boolean {
  if (bytes.length > 64 || bytes.includes(0x0a) || imageProblem(bytes)) return false;
  return versionOfWords(wordsOf(bytes, detectByteOrder(bytes, VERSIONS))) !== NO_EVIDENCE;
}

function loadImage(name: string, bytes: Uint8Array, wanted: Version | undefined, order: ByteOrder | undefined): Loaded {
  const problem = imageProblem(bytes);
  if (problem) return { assembly: failedAssembly(startOf(name), problem), version: wanted ?? "1.7", notes: [] };
  const picked = order ?? detectByteOrder(bytes, wanted ? [wanted] : VERSIONS);
  const words = wordsOf(bytes, picked);
  const verdict = versionOfWords(words);
  const notes = wanted ? [] : [noteOn(verdict)];
  if (!order && picked === "little") notes.push("picked byteOrder: little, because the image reads as code that way");
  return {
    assembly: bareAssembly([{ address: 0, data: words }]),
    version: wanted ?? verdict.version,
    order: picked,
    notes,
  };
}

/** Assembling is the surest way to see through macros, includes and constants, so 1.1 source is assembled twice. */
function loadSource(input: ProgramInput, wanted: Version | undefined): Loaded {
  const { assembly, clues } = assembleAs(wanted ?? "1.7", input);
  if (wanted) return { assembly, version: wanted, notes: [] };
  const onlyData = assembly.sourceMap.length > 0 && assembly.sourceMap.every(({ kind }) => kind === "data");
  const verdict =
    (onlyData && assembly.ok ? versionOfWords(flatten(assembly.segments)) : clues.verdict()) ?? NO_EVIDENCE;
  const { version } = verdict;
  return {
    assembly: version === "1.7" ? assembly : assembleAs(version, input).assembly,
    version,
    notes: [noteOn(verdict)],
  };
}

function noteOn({ version, reason }: Verdict): string {
  return `picked version: ${version}, because ${reason}`;
}

/** Only what the source placed, so that the zeros before an ORG do not wipe out the font. */
function withoutGaps({ segments, sourceMap }: Assembly): Segment[] {
  const words = flatten(segments);
  return sourceMap.map(({ address, size }) => ({ address, data: words.subarray(address, address + size) }));
}
