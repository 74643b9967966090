import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { execute } from "./execute.ts";
import { FlatBus } from "./testing/flat-bus.ts";
import { Z80 } from "./z80.ts";

const recorded = readFileSync(new URL("../conformance/alu.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

// The inputs and the hash are those of conformance/record-alu.c.
const EDGES = [0, 1, 2, 0x08, 0x0f, 0x10, 0x20, 0x55, 0x7e, 0x7f, 0x80, 0x81, 0xaa, 0xf0, 0xfe, 0xff];
const edgeWord = (n) => (EDGES[(n >> 4) & 15] << 8) | EDGES[n & 15];
const mix = (hash, value) => Math.imul(((hash << 5) | (hash >>> 27)) ^ value, 16777619);

it.each(recorded)("$source gives the results and flags that libz80ex does", ({ bytes, sweep, ...expected }) => {
  const z = new Z80(new FlatBus(false));
  z.memory.set(Buffer.from(bytes, "hex"));
  let [results, flags] = [1, 1];
  for (let n = 0; n < (sweep === "oneByte" ? 0x10000 : 0x20000); n++) {
    z.a = n & 0xff;
    // libz80ex has no Q, and acts as if the instruction before had computed the flags.
    z.q = z.f = sweep === "oneByte" ? n >> 8 : n >> 16 ? 0xff : 0;
    z.ix = z.hl = sweep === "words" ? edgeWord(n >> 8) : 0x8000;
    z.bc = sweep === "words" ? edgeWord(n) : (n & 0xff00) | 1;
    z.memory[0x8000] = z.b;
    z.pc = z.t = 0;
    execute(z, 0);
    results = mix(mix(mix(mix(results, z.a), z.hl), z.ix), z.memory[0x8000]);
    flags = mix(flags, z.f);
  }
  expect(results >>> 0, "results").toBe(expected.results);
  expect(flags >>> 0, "flags").toBe(expected.flags);
});
