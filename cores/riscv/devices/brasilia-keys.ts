/** What FPGRARS adds to Brasília's keyboard, so that a game can tell which keys are down now. */
import type { Memory } from "../../mars/cpu/memory.ts";
import { characterOf } from "../../mars/devices/keyboard.ts";
import type { Tool } from "../../mars/devices/tool.ts";

/** 1 while a key is down, and then its character. */
const HELD_KEY = 0xff210000;
/** The last eight scan codes, the newest first. */
const RECENT_CODES = 0xff200100;
/** A bit for each scan code, set while its key is down. */
const KEY_MAP = 0xff200520;
/** Comes before the code of a key that is let go. */
const RELEASE = 0xf0;

/** A US keyboard, row by row: each key without Shift, with Shift, and its code in PS/2's set 2. */
const ROWS: readonly (readonly [plain: string, shifted: string, codes: number[]])[] = [
  ["`1234567890-=", "~!@#$%^&*()_+", [0x0e, 0x16, 0x1e, 0x26, 0x25, 0x2e, 0x36, 0x3d, 0x3e, 0x46, 0x45, 0x4e, 0x55]],
  ["qwertyuiop[]\\", "QWERTYUIOP{}|", [0x15, 0x1d, 0x24, 0x2d, 0x2c, 0x35, 0x3c, 0x43, 0x44, 0x4d, 0x54, 0x5b, 0x5d]],
  ["asdfghjkl;'", 'ASDFGHJKL:"', [0x1c, 0x1b, 0x23, 0x2b, 0x34, 0x33, 0x3b, 0x42, 0x4b, 0x4c, 0x52]],
  ["zxcvbnm,./", "ZXCVBNM<>?", [0x1a, 0x22, 0x21, 0x2a, 0x32, 0x31, 0x3a, 0x41, 0x49, 0x4a]],
];
const SCAN_CODES = new Map<string, number>([
  ...Object.entries({ space: 0x29, enter: 0x5a, backspace: 0x66, tab: 0x0d, escape: 0x76, delete: 0x71 }),
  ...ROWS.flatMap(([plain, shifted, codes]) =>
    [...plain, ...shifted].map((key, index) => [key, codes[index % codes.length]] as const),
  ),
]);

export function heldKeys(memory: Memory): Tool {
  return { name: "held keys", setKey: (key, down) => setKey(memory, key, down) };
}

function setKey(memory: Memory, key: string, down: boolean): void {
  const [character, code] = [characterOf(key), SCAN_CODES.get(key)];
  if (character === undefined || code === undefined) return;
  if (down) memory.poke(HELD_KEY + 4, 4, character);
  if (memory.peek(HELD_KEY + 4, 4) === character) memory.poke(HELD_KEY, 4, down ? 1 : 0);

  const [address, bit] = [KEY_MAP + (code >> 3), 1 << (code & 7)];
  const others = memory.peek(address, 1) & ~bit;
  memory.poke(address, 1, down ? others | bit : others);
  if (!down) record(memory, RELEASE);
  record(memory, code);
}

function record(memory: Memory, code: number): void {
  const newer = memory.peek(RECENT_CODES, 4);
  memory.poke(RECENT_CODES + 4, 4, (memory.peek(RECENT_CODES + 4, 4) << 8) | (newer >>> 24));
  memory.poke(RECENT_CODES, 4, (newer << 8) | code);
}
