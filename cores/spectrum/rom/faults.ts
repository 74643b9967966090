/** Why the built-in ROM stopped. It shows a line on the screen, leaves the facts in memory, and halts. */

import type { Peek } from "../../architecture.ts";
import type { Fault } from "../../machine.ts";
import { hex } from "../../support/numerals.ts";
import { HALT, isCall, isRestart } from "../../z80/opcode-bytes.ts";
import { RAM_START } from "../memory-map.ts";
import { SYSTEM } from "../system-variables.ts";

/** These four are fixed in rom.asm. */
const HALT_FOR_ROUTINE = 0x3080;
const HALT_FOR_ERROR = 0x3084;
const WANTED_ADDRESS = 0x5c00;
const RETURN_ADDRESS = 0x5c02;

/** The byte after each of those two `halt`s. Another ROM does not have this pair of bytes there. */
const FILLER = 0xf7;

/** The customary names of routines that programs call and that only a ROM with BASIC has. */
const MISSING: ReadonlyMap<number, string> = new Map([
  [0x0018, "GET-CHAR"],
  [0x0020, "NEXT-CHAR"],
  [0x0028, "the calculator"],
  [0x0030, "BC-SPACES"],
  [0x03f8, "BEEP"],
  [0x0c0a, "PO-MSG"],
  [0x10a8, "KEY-INPUT"],
  [0x11b7, "NEW"],
  [0x15d4, "WAIT-KEY"],
  [0x19e8, "RECLAIM-2"],
  [0x2320, "CIRCLE"],
  [0x24b7, "DRAW-LINE"],
  [0x24ba, "DRAW-LINE"],
  [0x2da2, "FP-TO-BC"],
]);

export const GET_BASIC =
  "set the `rom` option to a 16K ROM file, or to `opense` for OpenSE BASIC (on Debian: apt install opense-basic)";

/** For a CPU that has halted for good at `pc`. */
export function romFault(pc: number, peek: Peek): Fault | undefined {
  const isAt = (halt: number): boolean =>
    (pc === halt || pc === halt + 1) && peek(halt) === HALT && peek(halt + 1) === FILLER;
  if (!isAt(HALT_FOR_ROUTINE) && !isAt(HALT_FOR_ERROR)) return undefined;
  const word = (address: number): number => peek(address) | (peek(address + 1) << 8);
  const caller = callBefore(word(RETURN_ADDRESS), peek);
  const place = caller === undefined ? {} : { address: caller };
  if (isAt(HALT_FOR_ERROR)) {
    const report = (peek(SYSTEM.ERR_NR) + 1).toString(36).toUpperCase();
    return { kind: "basic-error", message: `the program stopped with BASIC's error report ${report}`, ...place };
  }
  const wanted = word(WANTED_ADDRESS);
  const name = MISSING.has(wanted) ? ` (${MISSING.get(wanted)})` : "";
  const message = `the built-in ROM has no routine at ${hex(wanted, 4)}${name}`;
  return { kind: "missing-rom-routine", message, ...place, hint: GET_BASIC };
}

/** A program that jumped into the ROM has left no address to come back to. */
function callBefore(next: number, peek: Peek): number | undefined {
  if (next < RAM_START + 1) return undefined;
  if (isCall(peek(next - 3))) return next - 3;
  return isRestart(peek(next - 1)) ? next - 1 : undefined;
}
