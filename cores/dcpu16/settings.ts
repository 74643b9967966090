/** The machine's options, and what they come to once those that were left out have been worked out. */
import type { Options, OptionTable } from "../options.ts";
import { bytesOf, type Files } from "../support/files.ts";
import { listOf } from "../support/suggest.ts";
import { type Disk, readDiskImage } from "./devices/disk.ts";
import { ARROWS, type Arrows, RING_STYLES, type RingStyle } from "./devices/key-ring.ts";
import { FONT_NAMES, type FontName } from "./devices/pieces.ts";
import { ROWS } from "./devices/video.ts";
import { BYTE_ORDERS, type ByteOrder } from "./image.ts";
import { VERSIONS, type Version } from "./instructions.ts";

export const USUAL_DEVICES = ["display", "keyboard", "clock"] as const;
const DEVICE_NAMES = [...USUAL_DEVICES, "m35fd", "hmd2043", "sped3", "speaker", "speaker2", "none"] as const;
export type DeviceName = (typeof DEVICE_NAMES)[number];

export interface Settings {
  version: Version;
  arrows: Arrows;
  keyRing: RingStyle | "off";
  rows: number;
  /** Undefined: for as long as nothing on the screen has a colour, and the program has used no device. */
  whiteOnBlack: boolean | undefined;
  liveFont: boolean;
  font: FontName;
  /** By index. */
  deviceOrder: readonly DeviceName[];
  disk: Disk;
  driveId: number | undefined;
  debugInstructions: boolean;
}

export const OPTIONS: OptionTable = {
  version: { type: "choice", choices: VERSIONS, help: "The version of the CPU. Default: detected" },
  byteOrder: {
    type: "choice",
    choices: BYTE_ORDERS,
    help: "The byte order of binary images. Default: detected when reading, and big when writing",
  },
  deviceOrder: {
    type: "text",
    help: `On 1.7, the devices in order, separated by commas. Choose from ${DEVICE_NAMES.join(", ")}. Default: detected`,
  },
  disk: { type: "file", help: "A disk image to put in the drive. Default: a blank disk" },
  diskByteOrder: { type: "choice", choices: BYTE_ORDERS, help: "The byte order of the disk image. Default: big" },
  diskLocked: { type: "boolean", help: "The disk is write-protected" },
  driveId: { type: "integer", min: 0, max: 0xffffffff, help: "A different hardware id for the M35FD disk drive" },
  keyRing: {
    type: "choice",
    choices: [...RING_STYLES, "off"],
    help: "How keys arrive at 0x9000: a ring buffer, one cell, or a ring buffer with a pointer at 0x9010. Default: detected",
  },
  arrows: {
    type: "choice",
    choices: ARROWS,
    help: "Arrow key codes at 0x9000: deNULL's 1-4, Notch's 0x80-0x83 with releases, or a browser's 0x25-0x28",
  },
  rows: {
    type: "choice",
    choices: ["12", "16"],
    help: "The number of rows on the screen. Early emulators had 16. Default: detected",
  },
  whiteOnBlack: { type: "boolean", help: "Draw characters with no colours as white on black. Default: detected" },
  liveFont: { type: "boolean", default: false, help: "On 1.7, start with the font in RAM at 0x8180, as on 1.1" },
  font: { type: "choice", choices: FONT_NAMES, help: "The order of the box and block characters. Default: standard" },
  orgPads: { type: "boolean", help: "ORG moves the code too, not only the labels. Default: detected" },
  leftToRight: {
    type: "boolean",
    help: "Evaluate expressions from left to right, as the Organic assembler does, without C's precedence",
  },
  debugInstructions: {
    type: "boolean",
    help: "PRINT, DUM and ALT do nothing, instead of faulting. Default: on if the source uses them",
  },
};

/** The options as they stand, with the version's usual ways for those that are left out. */
export function readSettings(
  options: Options,
  version: Version,
  files: Files,
): { settings: Settings; problem?: string } {
  const listed = String(options.deviceOrder ?? USUAL_DEVICES)
    .split(",")
    .map((name) => name.trim()) as DeviceName[];
  const wantsDrive = options.disk !== undefined || options.driveId !== undefined;
  const hasDrive = listed.includes("m35fd") || listed.includes("hmd2043");
  const order = (options.diskByteOrder ?? "big") as ByteOrder;
  const words = options.disk === undefined ? new Uint16Array() : readDisk(String(options.disk), order, files);
  const settings: Settings = {
    version,
    arrows: (options.arrows ?? "denull") as Arrows,
    keyRing: (options.keyRing ?? (version === "1.1" ? "ring" : "off")) as Settings["keyRing"],
    rows: Number(options.rows ?? ROWS),
    whiteOnBlack: options.whiteOnBlack as boolean | undefined,
    liveFont: options.liveFont === true,
    font: (options.font ?? "standard") as FontName,
    deviceOrder: wantsDrive && !hasDrive ? [...listed, "m35fd"] : listed,
    disk: { words: typeof words === "string" ? new Uint16Array() : words, order, locked: options.diskLocked === true },
    driveId: options.driveId as number | undefined,
    debugInstructions: options.debugInstructions === true,
  };
  return { settings, problem: typeof words === "string" ? words : problemWith(listed) };
}

function readDisk(path: string, order: ByteOrder, files: Files): Uint16Array | string {
  const content = files.read(path);
  const words = content === undefined ? "there is no such file" : readDiskImage(bytesOf(content), order);
  return typeof words === "string" ? `the option \`disk\` names ${path}, which cannot be used: ${words}` : words;
}

function problemWith(devices: readonly DeviceName[]): string | undefined {
  const unknown = devices.find((name) => !DEVICE_NAMES.includes(name));
  if (unknown !== undefined)
    return `the option \`deviceOrder\` has "${unknown}"; the devices are ${listOf(DEVICE_NAMES, "and")}`;
  const twice = devices.find((name, index) => name !== "none" && devices.indexOf(name) < index);
  return twice && `the option \`deviceOrder\` has "${twice}" twice`;
}
