export interface IndexedPixels {
  indexes: Uint8Array;
  /** As 0xRRGGBB. */
  palette: number[];
}

const MOST_COLOURS = 256;

/** Takes pixels as `packPixel` makes them. Undefined if there are too many colours without the `dropped` low bits. */
export function indexColours(pixels: Uint32Array, dropped = 0): IndexedPixels | undefined {
  const mask = ((0xff << dropped) & 0xff) * 0x010101;
  const colours = new Map<number, number>();
  const indexes = new Uint8Array(pixels.length);
  let [colour, index] = [-1, 0];
  for (let at = 0; at < pixels.length; at++) {
    // Most pixels are the colour of the one before.
    if ((pixels[at] & mask) !== colour) {
      colour = pixels[at] & mask;
      index = colours.get(colour) ?? colours.size;
      if (index === MOST_COLOURS) return undefined;
      colours.set(colour, index);
    }
    indexes[at] = index;
  }
  const palette = Array.from(colours.keys(), (bgr) => ((bgr & 0xff) << 16) | (bgr & 0xff00) | (bgr >> 16));
  return { indexes, palette };
}
