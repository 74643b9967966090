/** When a Spectrum's ULA does what. Times are T-states since the frame's interrupt began. */
import { attributeAddress, bitmapAddress } from "./memory-map.ts";

export interface Timing {
  clockHz: number;
  lineT: number;
  frameT: number;
  interruptT: number;
  /** When the beam reaches the top left pixel inside the border. */
  pictureT: number;
}

/** The length of a 48K's frame. */
export const FRAME_T_STATES = 69888;

export const TIMING_48K: Timing = {
  clockHz: 3_500_000,
  lineT: 224,
  frameT: FRAME_T_STATES,
  interruptT: 32,
  pictureT: 14336,
};

export const TIMING_128K: Timing = {
  clockHz: 3_546_900,
  lineT: 228,
  frameT: 70908,
  interruptT: 36,
  pictureT: 14362,
};

const PICTURE_LINES = 192;
const FETCHING_T = 128;

/** How long until the ULA lets go of its RAM, by T-state. In each 8 T of a picture line, it wants the first 6. */
export function waitsFor({ pictureT, lineT }: Timing): Uint8Array {
  const waits = new Uint8Array(pictureT - 1 + PICTURE_LINES * lineT);
  const line = Uint8Array.from({ length: FETCHING_T }, (_, t) => Math.max(0, 6 - (t & 7)));
  for (let t = pictureT - 1; t < waits.length; t += lineT) waits.set(line, t);
  return waits;
}

/** The address of the byte of the screen that the ULA is fetching, if any. */
export function fetchedAt({ pictureT, lineT }: Timing, t: number): number | undefined {
  const since = t - (pictureT + 2);
  const inLine = since % lineT;
  if (since < 0 || since >= PICTURE_LINES * lineT || inLine >= FETCHING_T || inLine & 4) return undefined;
  const column = ((inLine >> 3) << 1) | ((inLine >> 1) & 1);
  const line = (since - inLine) / lineT;
  return inLine & 1 ? attributeAddress(column, line) : bitmapAddress(column, line);
}
