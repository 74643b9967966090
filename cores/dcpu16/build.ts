/** Turns source or an image into a program, and works out whatever the options leave open. */
import { bareAssembly, failedAssembly } from "../asm/assemble.ts";
import { startOf } from "../asm/diagnostics.ts";
import type { Assembly, Program, ProgramInput, Segment } from "../backend.ts";
import type { Range } from "../cpu.ts";
import type { Options } from "../options.ts";
import { extensionOf } from "../support/files.ts";
import { looksBinary } from "../support/text.ts";
import { architectureOf } from "./architecture.ts";
import { assembleAs } from "./assembler/assembler.ts";
import { type Choice, detectConventions } from "./detection/conventions.ts";
import { type ByteOrder, bytesOfWords, detectByteOrder, flatten, imageProblem, wordsOf } from "./image.ts";
import { VERSIONS, type Version } from "./instructions.ts";
import { Dcpu16Machine } from "./machine.ts";
import { readSettings, type Settings } from "./settings.ts";
import { NO_EVIDENCE, type Verdict, versionOfWords } from "./version.ts";

export const SOURCE_EXTENSIONS = [".dasm16", ".dasm"];
/** Tools used these for source and for images alike, so the content decides. */
export const MIXED_EXTENSIONS = [".dcpu16", ".dcpu"];
export const IMAGE_EXTENSION = ".bin";

interface Loaded {
  assembly: Assembly;
  version: Version;
  /** Of an image. */
  order?: ByteOrder;
  choices: Choice[];
}

interface Built extends Loaded {
  settings: Settings;
}

export function assemble(input: ProgramInput, options: Options): Built {
  const wanted = options.version as Version | undefined;
  const bytes = imageBytes(input);
  const loaded = bytes
    ? loadImage(input.name, bytes, wanted, options.byteOrder as ByteOrder | undefined)
    : loadSource(input, options);
  const chosen = Object.fromEntries(loaded.choices.map(({ option, value }) => [option, value]));
  const { settings: usual, problem } = readSettings({ ...options, ...chosen }, loaded.version, input.files);
  if (problem) return { ...loaded, assembly: failedAssembly(startOf(input.name), problem), settings: usual };
  if (!loaded.assembly.ok) return { ...loaded, settings: usual };
  const { settings, choices } = detectConventions(usual, options, loaded.assembly, imageOf(loaded));
  return { ...loaded, settings, choices: [...loaded.choices, ...choices] };
}

export function toProgram(built: Built, options: Options): Program {
  const { assembly, version, order, settings, choices } = built;
  const { deviceOrder, keyRing, arrows, rows } = settings;
  const orgPads = !choices.some(({ option }) => option === "orgPads") && options.orgPads !== false;
  return {
    ...assembly,
    notes: choices.map(({ option, value, reason }) => `picked ${option}: ${value}, because ${reason}`),
    picked: {
      version,
      ...(order && { byteOrder: order }),
      deviceOrder: deviceOrder.join(),
      keyRing,
      arrows,
      rows: `${rows}`,
      orgPads,
    },
    architecture: architectureOf(version),
    exporters: { bin: () => bytesOfWords(flatten(assembly.segments), (options.byteOrder ?? "big") as ByteOrder) },
    start: async () => new Dcpu16Machine(settings, imageOf(built)),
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
  if (problem) return { assembly: failedAssembly(startOf(name), problem), version: wanted ?? "1.7", choices: [] };
  const picked = order ?? detectByteOrder(bytes, wanted ? [wanted] : VERSIONS);
  const words = wordsOf(bytes, picked);
  const verdict = versionOfWords(words);
  const choices = wanted ? [] : [choiceOf(verdict)];
  if (!order && picked === "little")
    choices.push({ option: "byteOrder", value: picked, reason: "the image looks more like code in that byte order" });
  return {
    assembly: bareAssembly([{ address: 0, data: words }]),
    version: wanted ?? verdict.version,
    order: picked,
    choices,
  };
}

/** Assembling is the surest way to see through macros, includes and constants, so 1.1 source is assembled twice. */
function loadSource(input: ProgramInput, options: Options): Loaded {
  const wanted = options.version as Version | undefined;
  const first = {
    version: wanted ?? "1.7",
    orgPads: options.orgPads !== false,
    leftToRight: options.leftToRight === true,
  };
  const { assembly, clues, storedCopyLabel, debugInstruction } = assembleAs(first, input);
  const onlyData = assembly.sourceMap.length > 0 && assembly.sourceMap.every(({ kind }) => kind === "data");
  const verdict =
    (onlyData && assembly.ok ? versionOfWords(flatten(assembly.segments)) : clues.verdict()) ?? NO_EVIDENCE;
  const settings = { ...first, version: wanted ?? verdict.version };
  const choices = wanted ? [] : [choiceOf(verdict)];
  if (storedCopyLabel && options.orgPads === undefined) {
    settings.orgPads = false;
    const reason = `\`${storedCopyLabel.text}\` names code that is stored in one place and runs in another`;
    choices.push({ option: "orgPads", value: false, reason });
  }
  if (debugInstruction && options.debugInstructions === undefined)
    choices.push({ option: "debugInstructions", value: true, reason: `the source uses ${debugInstruction.text}` });
  const same = settings.version === first.version && settings.orgPads === first.orgPads;
  return { assembly: same ? assembly : assembleAs(settings, input).assembly, version: settings.version, choices };
}

function choiceOf({ version, reason }: Verdict): Choice {
  return { option: "version", value: version, reason };
}

/** Only what the source placed, so that the zeros before an ORG do not wipe out the font. */
function imageOf({ assembly: { segments, sourceMap }, order }: Loaded): Segment[] {
  if (order) return segments;
  const words = flatten(segments);
  const runs: Range[] = [];
  for (const { address, size } of sourceMap) {
    const last = runs.at(-1);
    if (last?.end === address) last.end += size;
    else runs.push({ start: address, end: address + size });
  }
  return runs.map(({ start, end }) => ({ address: start, data: words.subarray(start, end) }));
}
