import { GifReader } from "omggif";
import { expect, it } from "vitest";
import { GifRecorder } from "./gif.ts";

it("another library reads back each picture, its place and its time", () => {
  const [width, height] = [300, 270];
  const words = new Uint32Array(width * height);
  const pixels = new Uint8ClampedArray(words.buffer);
  let random = 1;
  const noise = (colours) => {
    random = (random * 48271) % 0x7fffffff;
    return 0xff000000 + (random % colours) * 0xfb05 + colours;
  };
  const fill = ({ x, y, width: columns, height: rows }, colours) => {
    for (let row = y; row < y + rows; row++)
      for (let column = x; column < x + columns; column++) words[row * width + column] = noise(colours);
  };
  // The large areas fill the table of codes many times. Some places need both bytes of x and y.
  const areas = [
    [{ x: 0, y: 0, width, height }, 1],
    [{ x: 299, y: 269, width: 1, height: 1 }, 2],
    [{ x: 1, y: 2, width: 290, height: 260 }, 256],
    [{ x: 260, y: 257, width: 30, height: 4 }, 3],
    [{ x: 0, y: 0, width, height }, 5],
  ];
  const recorder = new GifRecorder();
  const shown = areas.map(([area, colours], index) => {
    fill(area, colours);
    recorder.capture({ width, height, pixels, update: () => index }, index * 70);
    return Buffer.from(pixels);
  });

  const gif = new GifReader(recorder.finish());
  expect([gif.width, gif.height, gif.numFrames(), gif.loopCount()]).toEqual([width, height, 5, 0]);
  const decoded = Buffer.alloc(pixels.length);
  for (const [index, [area]] of areas.entries()) {
    expect(gif.frameInfo(index)).toMatchObject({ ...area, delay: index === 4 ? 150 : 7, disposal: 1 });
    gif.decodeAndBlitFrameRGBA(index, decoded);
    expect(decoded.equals(shown[index])).toBe(true);
  }
});
