/** When the ULA of a 48K Spectrum does what. Times are T-states since the frame's interrupt began. */
import { RAM_START } from "./formats/types.ts";

export const CLOCK_HZ = 3_500_000;
export const LINE_T = 224;
export const INTERRUPT_T = 32;
/** When the beam reaches the top left pixel inside the border. */
export const PICTURE_T = 14336;
export const UNCONTENDED_START = 0x8000;
export const ATTRIBUTES_START = 0x5800;

const CONTENTION_T = PICTURE_T - 1;
const FIRST_FETCH_T = PICTURE_T + 2;
const PICTURE_LINES_T = 192 * LINE_T;
const FETCHING_T = 128;

export function bitmapAddress(column: number, line: number): number {
  return RAM_START | ((line & 0xc0) << 5) | ((line & 7) << 8) | ((line & 0x38) << 2) | column;
}

export function attributeAddress(column: number, line: number): number {
  return ATTRIBUTES_START | ((line >> 3) << 5) | column;
}

function isContended(address: number): boolean {
  return address >> 14 === 1;
}

/** How long until the ULA lets go of the lower RAM, by T-state. In each 8 T of a picture line, it wants the first 6. */
const WAITS = new Uint8Array(CONTENTION_T + PICTURE_LINES_T);
const LINE_WAITS = Uint8Array.from({ length: FETCHING_T }, (_, t) => Math.max(0, 6 - (t & 7)));
for (let t = CONTENTION_T; t < WAITS.length; t += LINE_T) WAITS.set(LINE_WAITS, t);

function ulaWait(t: number): number {
  return t < WAITS.length ? WAITS[t] : 0;
}

export function contention(address: number, t: number): number {
  return isContended(address) ? ulaWait(t) : 0;
}

/** When an I/O cycle ends. The ULA holds up its own port, and any port that looks like an address in the lower RAM. */
export function portCycleEnd(port: number, start: number): number {
  let t = start + contention(port, start) + 1;
  if ((port & 1) === 0) return t + ulaWait(t) + 3;
  for (let left = 3; left > 0; left--) t += contention(port, t) + 1;
  return t;
}

/** What is on the data bus when nothing drives it for the CPU: the byte that the ULA is fetching, if any. */
export function floatingBus(memory: Uint8Array, t: number): number {
  const since = t - FIRST_FETCH_T;
  const inLine = since % LINE_T;
  if (since < 0 || since >= PICTURE_LINES_T || inLine >= FETCHING_T || inLine & 4) return 0xff;
  const column = ((inLine >> 3) << 1) | ((inLine >> 1) & 1);
  const line = (since - inLine) / LINE_T;
  return memory[inLine & 1 ? attributeAddress(column, line) : bitmapAddress(column, line)];
}
