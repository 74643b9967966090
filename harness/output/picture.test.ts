import { expect, test } from "vitest";
import { decodePng, encodeSmallPng } from "./picture.ts";

test.each([3, 256, 257])("a small PNG keeps every one of %i colours", (count) => {
  const pixel = (at) => [at % count, (at % count) >> 8, 200, 255];
  const frame = {
    width: 30,
    height: 10,
    pixels: Uint8ClampedArray.from({ length: 1200 }, (_, at) => pixel(at >> 2)[at & 3]),
  };
  expect(decodePng(encodeSmallPng(frame))).toEqual(frame);
});
