import { convertIndexedToRgb, decode, encode } from "fast-png";
import type { Frame } from "../emulator/emulator.ts";
import { indexColours } from "./palette.ts";

export function encodePng({ width, height, pixels }: Frame): Uint8Array {
  return encode({ width, height, data: pixels, channels: 4 });
}

/** For a report that has hundreds: with a palette it is a quarter of the work, and smaller too. */
export function encodeSmallPng(frame: Frame): Uint8Array {
  const indexed = indexColours(new Uint32Array(frame.pixels.slice().buffer));
  if (!indexed) return encodePng(frame);
  const { indexes, palette } = indexed;
  return encode({ width: frame.width, height: frame.height, data: indexes, channels: 1, palette });
}

/** Takes what image optimisers make of a screenshot too: a palette, grey, or no alpha. */
export function decodePng(bytes: Uint8Array): Frame {
  const image = decode(bytes);
  const { width, height } = image;
  if (!image.palette && image.depth !== 8)
    throw new Error(`it has ${image.depth} bits for each colour; save it with 8`);
  const data = image.palette ? convertIndexedToRgb(image) : image.data;
  const channels = data.length / (width * height);
  const pixels = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let channel = 0; channel < 3; channel++) {
      pixels[pixel * 4 + channel] = data[pixel * channels + (channels < 3 ? 0 : channel)];
    }
  }
  return { width, height, pixels };
}

export interface PictureDifference {
  count: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** The actual picture, dimmed, with the differing pixels in magenta. */
  picture: Frame;
}

/** For two pictures of one size. Undefined if they are the same. */
export function compareFrames(expected: Frame, actual: Frame): PictureDifference | undefined {
  const { width, height } = actual;
  const pixels = actual.pixels.map((value, index) => (index % 4 === 3 ? 255 : value >> 2));
  const difference = { count: 0, left: width, top: height, right: 0, bottom: 0, picture: { width, height, pixels } };
  const [before, after] = [expected.pixels, actual.pixels];
  for (let at = 0; at < pixels.length; at += 4) {
    if (before[at] === after[at] && before[at + 1] === after[at + 1] && before[at + 2] === after[at + 2]) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    pixels.set([255, 0, 255], at);
    difference.count++;
    difference.left = Math.min(difference.left, x);
    difference.right = Math.max(difference.right, x);
    difference.top = Math.min(difference.top, y);
    difference.bottom = y;
  }
  return difference.count > 0 ? difference : undefined;
}
