export interface IndexedPixels {
  indexes: Uint8Array;
  /** Red, green and blue. */
  palette: number[][];
}

const MOST_COLOURS = 256;
const SLOT_BITS = 12;
const SLOTS = 1 << SLOT_BITS;
const EMPTY = -1;

/** Takes pixels as `packPixel` makes them. Undefined if there are too many colours without the `dropped` low bits. */
export function indexColours(pixels: Uint32Array, dropped = 0): IndexedPixels | undefined {
  const mask = ((0xff << dropped) & 0xff) * 0x010101;
  const palette: number[][] = [];
  // A hash table from colour to index. On a picture of noise, a `Map` takes several times as long.
  const colourIn = new Int32Array(SLOTS).fill(EMPTY);
  const indexIn = new Uint8Array(SLOTS);
  const indexes = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) {
    const colour = pixels[at] & mask;
    let slot = Math.imul(colour, 0x9e3779b1) >>> (32 - SLOT_BITS);
    while (colourIn[slot] !== colour && colourIn[slot] !== EMPTY) slot = (slot + 1) % SLOTS;
    if (colourIn[slot] === EMPTY) {
      if (palette.length === MOST_COLOURS) return undefined;
      colourIn[slot] = colour;
      indexIn[slot] = palette.length;
      palette.push([colour & 0xff, (colour >> 8) & 0xff, colour >> 16]);
    }
    indexes[at] = indexIn[slot];
  }
  return { indexes, palette };
}
