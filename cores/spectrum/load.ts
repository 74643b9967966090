/** Works out how the machine stands at power-on, for each kind of program. */

import type { Options } from "../options.ts";
import type { Files } from "../support/files.ts";
import { bytesOf } from "../support/files.ts";
import { hex } from "../support/numerals.ts";
import type { Hardware } from "./board.ts";
import { planLoad } from "./formats/load-plan.ts";
import {
  blankImage,
  type CodeBlock,
  type MachineImage,
  RAM_START,
  SCREEN_SIZE,
  type SpectrumFile,
  type Tape,
} from "./formats/types.ts";
import { ownRom } from "./rom/rom.ts";
import { basicPrompt, calledFromBasic, placeBlocks } from "./startup.ts";
import { SYSTEM } from "./system-variables.ts";
import { ATTRIBUTES_START } from "./timing.ts";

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
const GET_BASIC =
  "set the `rom` option to a 16K ROM file, or to `opense` for OpenSE BASIC (on Debian: apt install opense-basic)";

export function settingsFrom(options: Options, files: Files): Settings {
  return {
    rom: options.rom === undefined ? undefined : readRom(String(options.rom), files),
    start: options.start as Settings["start"],
    kempston: options.kempston === true,
    fastLoad: options.fastLoad === true,
  };
}

function readRom(name: string, files: Files): Uint8Array {
  const content = files.read(name);
  if (content !== undefined) return checkedRom(name, bytesOf(content));
  throw new LoadError(name === "opense" ? "OpenSE BASIC was not found" : `cannot find the ROM "${name}"`, GET_BASIC);
}

export function checkedRom(name: string, bytes: Uint8Array): Uint8Array {
  if (bytes.length === ROM_SIZE) return bytes;
  const hint =
    bytes.length === 2 * ROM_SIZE ? "that is the size of a 128K machine's, and this one is a 48K" : undefined;
  throw new LoadError(`the ROM "${name}" has ${bytes.length} bytes, not ${ROM_SIZE}`, hint);
}

export function loadFile(file: SpectrumFile, settings: Settings): PowerOn {
  const hardware = hardwareFor(settings);
  switch (file.kind) {
    case "snapshot": {
      const notes = settings.rom ? [] : [`the built-in ROM has no BASIC; if the snapshot needs it, ${GET_BASIC}`];
      return { hardware, image: file.image, notes };
    }
    case "screen": {
      const image = { ...blankImage(), halted: true };
      image.ram.set(file.screen);
      return { hardware, image, notes: [] };
    }
    case "tape":
      return loadTape(file.tape, settings);
  }
}

/** Machine code, from source or a raw file. */
export function loadCode(blocks: readonly CodeBlock[], entry: number, settings: Settings): PowerOn {
  const hardware = hardwareFor(settings);
  const image = imageForCode(blocks, entry, settings);
  placeBlocks(image, blocks);
  const inRom = blocks.filter(({ address }) => address < ROM_SIZE);
  if (inRom.length === 0) return { hardware, image, notes: [] };

  const rom = Uint8Array.from(hardware.rom ?? ownRom());
  for (const block of inRom) rom.set(block.bytes.subarray(0, ROM_SIZE - block.address), block.address);
  const notes = [`the bytes below ${hex(RAM_START)} take the place of the ROM's, so the program cannot write to them`];
  return { hardware: { ...hardware, rom }, image, notes };
}

function imageForCode(blocks: readonly CodeBlock[], entry: number, { rom, start }: Settings): MachineImage {
  if (start === "prompt") return basicPrompt(needBasic(rom, "`start: prompt`"), false);
  if (start === "usr") return calledFromBasic(rom, entry, clearFor(blocks));
  const image = blankImage();
  image.registers.pc = entry;
  return image;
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
  if (start === "prompt") {
    return { hardware: withTape(0), image: basicPrompt(needBasic(rom, "`start: prompt`"), false), notes: [] };
  }

  // `LOAD ""` looks for a BASIC program, so it would pass over a tape that holds only code.
  const plan = rom && hasBasicProgram(tape) ? undefined : planLoad(tape);
  if (!plan) {
    return { hardware: withTape(0), image: basicPrompt(needBasic(rom, "this tape"), true), notes: ['typed LOAD ""'] };
  }
  const image = calledFromBasic(rom, plan.entry, plan.clear);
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

/** A header has flag 0 and 19 bytes, and type 0 is a program. */
function hasBasicProgram(tape: Tape): boolean {
  return tape.some((block) => block.kind === "data" && block.bytes.length === 19 && !block.bytes[0] && !block.bytes[1]);
}

function needBasic(rom: Uint8Array | undefined, what: string): Uint8Array {
  if (rom) return rom;
  throw new LoadError(`${what} needs BASIC, which the built-in ROM does not have`, GET_BASIC);
}

function hardwareFor({ rom, kempston }: Settings): Hardware {
  return { rom, kempston };
}
