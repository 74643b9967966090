/** Works out how the machine stands at power-on, for each kind of program. */

import type { Options } from "../options.ts";
import { bytesOf, type Files } from "../support/files.ts";
import { hex } from "../support/numerals.ts";
import { ASK_FOR_128K, type Hardware } from "./board.ts";
import { planLoad } from "./formats/load-plan.ts";
import { wordBytes } from "./formats/reader.ts";
import { isHeader, TYPE_PROGRAM } from "./formats/tap.ts";
import {
  as128K,
  blankImage,
  type CodeBlock,
  type MachineImage,
  type SpectrumFile,
  type Tape,
} from "./formats/types.ts";
import { ATTRIBUTES_START, PAGING, RAM_START, SCREEN_SIZE } from "./memory-map.ts";
import { GET_BASIC } from "./rom/faults.ts";
import { ownRom } from "./rom/rom.ts";
import { basicPrompt, calledFromBasic, placeBlocks } from "./startup.ts";
import { SYSTEM } from "./system-variables.ts";

export class LoadError extends Error {
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}

export interface Settings {
  /** The user's ROM. Without one, ours is fitted. */
  rom: Uint8Array | undefined;
  start: "direct" | "usr" | "prompt";
  /** Undefined until it has been chosen. */
  model: 48 | 128 | undefined;
  /** Undefined leaves it to a snapshot, or else is 3. */
  issue: number | undefined;
  /** Only for source that declares a 128K: the bank that it wants at the top of memory when it starts. */
  pagedBank?: number;
  kempston: boolean;
  fastLoad: boolean;
}

export interface PowerOn {
  hardware: Hardware;
  image: MachineImage;
  notes: string[];
}

const ROM_SIZE = RAM_START;
/** Below this, CLEAR leaves BASIC no room for its variables and a stack. */
const LOWEST_CLEAR = 0x5dbf;

export function settingsFrom(options: Options, files: Files): Settings {
  return {
    rom: options.rom === undefined ? undefined : readRom(String(options.rom), files),
    start: (options.start ?? "direct") as Settings["start"],
    model: options.model === undefined ? undefined : options.model === "128" ? 128 : 48,
    issue: options.issue === undefined ? undefined : Number(options.issue),
    kempston: options.kempston === true,
    fastLoad: options.fastLoad === true,
  };
}

export function readRom(name: string, files: Files): Uint8Array {
  const content = files.read(name);
  if (content !== undefined) return checkedRom(name, bytesOf(content));
  throw new LoadError(name === "opense" ? "OpenSE BASIC was not found" : `cannot find the ROM "${name}"`, GET_BASIC);
}

export function checkedRom(name: string, bytes: Uint8Array): Uint8Array {
  if (bytes.length === ROM_SIZE || bytes.length === 2 * ROM_SIZE) return bytes;
  throw new LoadError(`the ROM "${name}" has ${bytes.length} bytes, not ${ROM_SIZE}, or ${2 * ROM_SIZE} for a 128K`);
}

/** A machine that has just been switched on. */
export function loadRom(settings: Settings): PowerOn {
  const image = settings.model === 128 ? as128K(blankImage(), 0) : blankImage();
  return { hardware: hardwareFor(settings), image, notes: [] };
}

export function loadFile(file: SpectrumFile, settings: Settings): PowerOn {
  const hardware = hardwareFor(settings);
  switch (file.kind) {
    case "snapshot": {
      const { image } = file;
      if (image.paging !== undefined && settings.model === 48)
        throw new LoadError("this snapshot is of a 128K, and does not fit in a 48K", ASK_FOR_128K);
      const notes = settings.rom ? [] : [`the built-in ROM has no BASIC; if the snapshot needs it, ${GET_BASIC}`];
      if (image.relative) notes.push(`the snapshot is of ${image.relative}; it runs on a 128K, whose timing differs`);
      const issue2 = settings.issue === undefined ? image.issue2 : hardware.issue2;
      const fitted = image.paging === undefined && settings.model === 128 ? as128K(image, PAGING.ROM_48K) : image;
      return { hardware: { ...hardware, issue2 }, image: fitted, notes };
    }
    case "screen": {
      const image = { ...blankImage(), halted: true };
      image.ram.set(file.screen);
      return { hardware, image: settings.model === 128 ? as128K(image, 0) : image, notes: [] };
    }
    case "tape":
      return loadTape(file.tape, settings);
  }
}

/** Machine code, from source or a raw file. */
export function loadCode(blocks: readonly CodeBlock[], entry: number, settings: Settings): PowerOn {
  const hardware = hardwareFor(settings);
  const image = onModel(imageForCode(blocks, entry, settings), settings);
  placeBlocks(image, blocks);
  const inRom = blocks.filter(({ address, bank }) => address < ROM_SIZE && bank === undefined);
  if (inRom.length === 0) return { hardware, image, notes: [] };

  const rom = Uint8Array.from(hardware.rom ?? ownRom());
  for (const { address, bytes } of inRom) {
    for (let start = 0; start < rom.length; start += ROM_SIZE)
      rom.set(bytes.subarray(0, ROM_SIZE - address), start + address);
  }
  const notes = [`the bytes below ${hex(RAM_START)} become part of the ROM, so the program cannot write to them`];
  return { hardware: { ...hardware, rom }, image, notes };
}

function imageForCode(blocks: readonly CodeBlock[], entry: number, { rom, start }: Settings): MachineImage {
  if (start === "prompt") return basicPrompt(needBasic(rom, "`start: prompt`"), false);
  if (start === "usr") return calledFromBasic(rom, entry, clearFor(blocks));
  const image = blankImage();
  image.registers.pc = entry;
  return image;
}

/** A 128K starts a program as it does after USR 0: with the 48K's ROM in place, and free to page. */
function onModel(image: MachineImage, { model, start, pagedBank }: Settings, paging?: number): MachineImage {
  if (model !== 128) return image;
  if (start === "direct" && pagedBank === undefined && paging === undefined) return as128K(image, 0);
  const latch = paging ?? PAGING.ROM_48K | (pagedBank ?? 0);
  const banked = as128K(image, latch);
  if (start !== "direct" || paging !== undefined) banked.ram[SYSTEM.BANKM - RAM_START] = latch;
  return banked;
}

/** Just below the code if BASIC fits there. Otherwise its stack stays at the top of memory. */
function clearFor(blocks: readonly CodeBlock[]): number | undefined {
  return blocks
    .map(({ address }) => address - 1)
    .sort((a, b) => a - b)
    .find((address, index, all) => address >= LOWEST_CLEAR && (index === 0 || all[index - 1] < SYSTEM.LAST_K));
}

function loadTape(tape: Tape, settings: Settings): PowerOn {
  const { rom, start, fastLoad } = settings;
  const withTape = (firstBlock: number): Hardware => ({
    ...hardwareFor(settings),
    cassette: { tape, firstBlock, fastLoad },
  });
  const atPrompt = (what: string, load: boolean): PowerOn => ({
    hardware: withTape(0),
    image: onModel(basicPrompt(needBasic(rom, what), load), settings, PAGING.ROM_48K),
    notes: load ? ['typed LOAD ""'] : [],
  });
  if (start === "prompt") return atPrompt("`start: prompt`", false);

  // `LOAD ""` looks for a BASIC program, so it would pass over a tape that holds only code.
  const plan = rom && hasBasicProgram(tape) ? undefined : planLoad(tape);
  if (!plan) return atPrompt("this tape", true);
  const image = onModel(calledFromBasic(rom, plan.entry, plan.clear), settings, plan.paging ?? PAGING.ROM_48K);
  for (const [address, value] of Object.entries(plan.pointers))
    image.ram.set(wordBytes(value), Number(address) - RAM_START);
  if (plan.border !== undefined) {
    image.border = plan.border;
    image.ram[SYSTEM.BORDCR - RAM_START] = (plan.border << 3) | (plan.border < 4 ? 7 : 0);
  }
  if (plan.attribute !== undefined) {
    image.ram.fill(plan.attribute, ATTRIBUTES_START - RAM_START, SCREEN_SIZE);
    image.ram[SYSTEM.ATTR_P - RAM_START] = image.ram[SYSTEM.ATTR_T - RAM_START] = plan.attribute;
  }
  placeBlocks(image, plan.blocks);
  const notes = [`loaded the tape's code without BASIC, and started it at ${hex(plan.entry, 4)}`];
  return { hardware: withTape(plan.nextBlock), image, notes };
}

function hasBasicProgram(tape: Tape): boolean {
  return tape.some((block) => block.kind === "data" && isHeader(block.bytes) && block.bytes[1] === TYPE_PROGRAM);
}

function needBasic(rom: Uint8Array | undefined, what: string): Uint8Array {
  if (rom) return rom;
  throw new LoadError(`${what} needs BASIC, which the built-in ROM does not have`, GET_BASIC);
}

function hardwareFor({ rom, kempston, model, issue }: Settings): Hardware {
  if (model === 48 && rom && rom.length > ROM_SIZE)
    throw new LoadError("the ROM file holds a 128K's two ROMs, but the machine is a 48K", ASK_FOR_128K);
  return { rom, kempston, issue2: issue === 2 };
}
