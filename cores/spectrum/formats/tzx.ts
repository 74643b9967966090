// .tzx 1.20. A "select" block takes no choice, so the tape plays straight on.
import { signed } from "../../support/numerals.ts";
import { Reader, startsWith } from "./reader.ts";
import { ROM_TIMING, standardBlock } from "./tap.ts";
import { type DataBlock, type DataTiming, FormatError, type Tape, type TapeBlock } from "./types.ts";
import { directRecording, generalisedData, Signal, squareWave } from "./tzx-pulses.ts";

export const TZX_SIGNATURE = "ZXTape!\x1a";
/** Blocks in a file, and blocks played once loops are followed. */
const MAX_TAPE_BLOCKS = 200_000;

type Entry = TapeBlock[] | { control: "jump" | "loop" | "next" | "call" | "return" | "hardware"; values: number[] };

/** The byte that a block starts with. */
// biome-ignore format: a table
const Id = {
  standardData: 0x10, turboData: 0x11, tone: 0x12, pulses: 0x13, pureData: 0x14,
  directRecording: 0x15, squareWave: 0x18, generalisedData: 0x19, pause: 0x20,
  jump: 0x23, loopStart: 0x24, loopEnd: 0x25, call: 0x26, return: 0x27, stopOn48K: 0x2a, level: 0x2b, hardware: 0x33,
} as const;

const COMPUTER = 0;
const IDS_48K = [1, 2];
const IDS_128K = [3, 4];
const [RUNS, USES_IT] = [0, 1];

/** Blocks with no sound: how many bytes come before the length, the length's width, and the size of its unit. */
const SILENT = new Map<number, readonly [number, number, number]>([
  [0x21, [0, 1, 1]], // group start
  [0x22, [0, 0, 0]], // group end
  [0x28, [0, 2, 1]], // select
  [0x30, [0, 1, 1]], // text
  [0x31, [1, 1, 1]], // message
  [0x32, [0, 2, 1]], // archive information
  [0x34, [8, 0, 0]], // emulation information
  [0x35, [16, 4, 1]], // custom information
  [0x40, [1, 3, 1]], // snapshot
  [0x5a, [9, 0, 0]], // the header of a file joined on
]);

export function readTzx(bytes: Uint8Array): { tape: Tape; for128K: boolean } {
  if (!startsWith(bytes, TZX_SIGNATURE))
    throw new FormatError('this is not a .tzx tape: it does not start with "ZXTape!"');
  const reader = new Reader(bytes, "the .tzx header");
  const major = reader.bytes(10)[8];
  if (major > 1) throw new FormatError(`this is version ${major} of .tzx, and only version 1 is known`);
  const signal = new Signal();
  const entries: Entry[] = [];
  while (reader.left > 0) {
    if (entries.length === MAX_TAPE_BLOCKS) throw new FormatError(`the tape has more than ${MAX_TAPE_BLOCKS} blocks`);
    reader.part = `block ${entries.length + 1}`;
    entries.push(readEntry(reader, signal));
  }
  const tape = inPlayingOrder(entries);
  if (tape.length === 0) throw new FormatError("the tape is empty");
  return { tape, for128K: entries.some(asksFor128K) || tape.some((block) => block.kind === "stop" && block.only48K) };
}

/** A list of hardware has three bytes an item: a type, an id, and how the tape gets on with that. */
function asksFor128K(entry: Entry): boolean {
  if (Array.isArray(entry) || entry.control !== "hardware") return false;
  const { values } = entry;
  const says = (ids: number[], how: number): boolean =>
    values.some(
      (type, at) => at % 3 === 0 && type === COMPUTER && ids.includes(values[at + 1]) && values[at + 2] === how,
    );
  return says(IDS_128K, USES_IT) || (says(IDS_128K, RUNS) && !says(IDS_48K, RUNS) && !says(IDS_48K, USES_IT));
}

function readEntry(reader: Reader, signal: Signal): Entry {
  const words = (count: number): number[] => Array.from({ length: count }, () => reader.word());
  const sized = (): Reader => new Reader(reader.bytes(reader.number(4)), reader.part);
  const id = reader.byte();
  switch (id) {
    case Id.standardData: {
      const pauseMs = reader.word();
      return [standardBlock(reader.bytes(reader.word()), pauseMs)];
    }
    case Id.turboData: {
      const [pilotPulse, first, second, zeroPulse, onePulse, pilotCount] = words(6);
      return [dataBlock(reader, { pilotPulse, pilotCount, sync: [first, second], zeroPulse, onePulse })];
    }
    case Id.tone:
      return [{ kind: "tone", pulse: reader.word(), count: reader.word() }];
    case Id.pulses:
      return [{ kind: "pulses", pulses: Uint32Array.from(words(reader.byte())) }];
    case Id.pureData: {
      const [zeroPulse, onePulse] = words(2);
      return [dataBlock(reader, { pilotPulse: 0, pilotCount: 0, sync: [], zeroPulse, onePulse })];
    }
    case Id.directRecording:
      return directRecording(reader, signal);
    case Id.squareWave:
      return squareWave(sized(), signal);
    case Id.generalisedData:
      return generalisedData(sized(), signal);
    case Id.pause: {
      const ms = reader.word();
      return [ms > 0 ? { kind: "pause", ms } : { kind: "stop" }];
    }
    case Id.jump:
      return { control: "jump", values: words(1) };
    case Id.loopStart:
      return { control: "loop", values: words(1) };
    case Id.loopEnd:
      return { control: "next", values: [] };
    case Id.call:
      return { control: "call", values: words(reader.word()) };
    case Id.return:
      return { control: "return", values: [] };
    case Id.stopOn48K:
      sized();
      return [{ kind: "stop", only48K: true }];
    case Id.hardware:
      return { control: "hardware", values: [...reader.bytes(reader.byte() * 3)] };
    case Id.level:
      return [{ kind: "level", high: sized().byte() !== 0 }];
    default: {
      // By the format's own rule, a kind of block that is not known starts with its length.
      const [before, width, unit] = SILENT.get(id) ?? [0, 4, 1];
      reader.bytes(before);
      reader.bytes(reader.number(width) * unit);
      return [];
    }
  }
}

function dataBlock(reader: Reader, timing: DataTiming): DataBlock {
  const [lastBits, pauseMs] = [Math.min(reader.byte(), 8), reader.word()];
  const near = (name: "pilotPulse" | "zeroPulse" | "onePulse"): boolean =>
    Math.abs(timing[name] / ROM_TIMING[name] - 1) < 0.1;
  const standard = lastBits === 8 && near("pilotPulse") && near("zeroPulse") && near("onePulse");
  return { kind: "data", bytes: reader.bytes(reader.number(3)), lastBits, timing, standard, pauseMs };
}

function takesTime(block: TapeBlock): boolean {
  if (block.kind === "data") return block.bytes.length > 1 || block.timing.pilotCount > 0;
  return (block.kind === "tone" && block.count > 0) || (block.kind === "pulses" && block.pulses.length > 0);
}

function inPlayingOrder(entries: readonly Entry[]): TapeBlock[] {
  const tape: TapeBlock[] = [];
  let loop = { start: 0, left: 0 };
  let call: { from: number; offsets: number[]; done: number } | undefined;
  /** How long the tape was at each entry. To reach one again, outside any loop or call, is to repeat for ever. */
  const reached = new Map<number, number>();
  for (let at = 0, steps = 0; at < entries.length; steps++) {
    if (at < 0) throw new FormatError("the tape is damaged: it jumps to before its first block");
    if (steps > MAX_TAPE_BLOCKS) throw new FormatError(`the tape loops for more than ${MAX_TAPE_BLOCKS} blocks`);
    if (!call && loop.left <= 0) {
      const to = reached.get(at);
      if (to !== undefined && !tape.slice(to).some(takesTime)) throw new FormatError("the tape loops with no sound");
      if (to !== undefined) return [...tape, { kind: "jump", to }];
      reached.set(at, tape.length);
    }
    const entry = entries[at++];
    if (Array.isArray(entry)) tape.push(...entry);
    else if (entry.control === "jump") at += signed(entry.values[0], 16) - 1;
    else if (entry.control === "loop") loop = { start: at, left: entry.values[0] };
    else if (entry.control === "next") at = --loop.left > 0 ? loop.start : at;
    else if (entry.control !== "hardware") {
      if (entry.control === "call") call = { from: at - 1, offsets: entry.values, done: 0 };
      if (!call) continue;
      const offset = call.offsets[call.done++];
      at = call.from + signed(offset ?? 1, 16);
      if (offset === undefined) call = undefined;
    }
  }
  return tape;
}
