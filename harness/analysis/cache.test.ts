import fc from "fast-check";
import { expect, test } from "vitest";
import { launch } from "../index.ts";
import { Cache, CacheWatcher } from "./cache.ts";
import { cacheSettings } from "./settings.ts";

/** Negative addresses stand for writes. */
function after(settings, addresses, seed = 1) {
  const cache = new Cache(cacheSettings(settings), seed);
  for (const address of addresses) cache.access(address < 0 ? "write" : "read", Math.abs(address), 1);
  return cache;
}
const outcomes = (...args) =>
  after(...args)
    .recent()
    .map(({ outcome }) => outcome)
    .join(" ");

test("blocks 0, 8, 0, 6, 8 in four lines miss five, four and three times as the ways double", () => {
  const run = (ways) => outcomes({ size: 4, block: 1, ways }, [0, 8, 0, 6, 8]);
  expect(run(1)).toBe("cold cold conflict cold conflict");
  expect(run(2)).toBe("cold cold hit cold conflict");
  expect(run("full")).toBe("cold cold hit cold hit");
});

test("a loop one block larger than an LRU cache always misses", () => {
  expect(outcomes({ size: 2, block: 1, ways: 2 }, [1, 2, 3, 1, 2])).toBe("cold cold cold capacity capacity");
});

test("Belady's anomaly: FIFO misses 9 times with three blocks and 10 with four, where LRU has 10 and 8", () => {
  const misses = (replacement, size) =>
    after({ size, block: 1, ways: "full", replacement }, [1, 2, 3, 4, 1, 2, 5, 1, 2, 3, 4, 5]).figures.misses;
  expect([misses("fifo", 3), misses("fifo", 4), misses("lru", 3), misses("lru", 4)]).toEqual([9, 10, 10, 8]);
});

test("byte 1200 is in set 11 of 64 blocks of 16 bytes", () => {
  const cache = after({ size: 1024, block: 16 }, []);
  expect(cache.split(1203)).toEqual({ tag: 1, index: 11, offset: 3 });
  expect(cache.split(0xffff0004)).toEqual({ tag: 0x3fffc0, index: 0, offset: 4 });
  expect(cache.layout(32)).toEqual({ tag: 22, index: 6, offset: 4 });
});

test.each([
  ["back", true, { hits: 3, writeBacks: 2, writeThroughs: 0 }],
  ["through", true, { hits: 3, writeBacks: 0, writeThroughs: 4 }],
  ["back", false, { hits: 1, cold: 5, writeBacks: 1, writeThroughs: 3 }],
])("write-%s, allocate %s", (write, allocate, figures) => {
  expect(after({ size: 1, block: 1, write, allocate }, [-1, -1, 2, -2, -1, 1]).figures).toMatchObject(figures);
});

test("random replacement fills empty lines first, and follows the seed", () => {
  const loop = Array.from({ length: 200 }, (_, at) => at % 5);
  const run = (seed) => outcomes({ size: 4, block: 1, ways: 4, replacement: "random" }, loop, seed);
  expect(run(1)).toBe(run(1));
  expect(run(1)).not.toBe(run(2));
  expect(run(1)).toContain("hit");
  expect(after({ size: 4, block: 1, ways: 4, replacement: "random" }, [0, 1, 2, 3]).figures.evictions).toBe(0);
});

test("every outcome equals that of a cache made of plain lists", () => {
  const listCache = (sets, ways, lru) => {
    const lists = Array.from({ length: sets }, () => []);
    return (block) => {
      const list = lists[block % sets];
      const hit = list.includes(block);
      if (hit && lru) list.splice(list.indexOf(block), 1);
      if (!hit || lru) list.push(block);
      if (list.length > ways) list.shift();
      return hit;
    };
  };
  const addresses = fc.array(fc.nat(90), { minLength: 60, maxLength: 200 });
  fc.assert(
    fc.property(
      fc.constantFrom(1, 2, 4),
      fc.integer({ min: 1, max: 5 }),
      fc.boolean(),
      addresses,
      (sets, ways, lru, all) => {
        const [real, ideal] = [listCache(sets, ways, lru), listCache(1, sets * ways, true)];
        const blocks = all.map((address) => address >> 2);
        const expected = blocks.map((block, at) => {
          const [hit, idealHit] = [real(block), ideal(block)];
          return hit ? "hit" : blocks.indexOf(block) === at ? "cold" : idealHit ? "conflict" : "capacity";
        });
        const settings = { size: 4 * sets * ways, block: 4, ways, replacement: lru ? "lru" : "fifo" };
        expect(outcomes(settings, all)).toBe(expected.join(" "));
      },
    ),
    { seed: 6, numRuns: 200 },
  );
});

test.each([
  // Three one-word instructions, and four words in a block.
  ["dcpu16", "set [0x1000], 1\nset a, [0x1003]\nsub pc, 1", { holds: "data" }, { accesses: 2, hits: 1 }],
  // The 16-bit load lies across two blocks.
  ["spectrum", "ld hl,($9003)\nld a,($9004)\nhalt", { holds: "data" }, { accesses: 3, hits: 1 }],
  // Bytes 0-2, 3-5 and 6: the second instruction touches two blocks.
  ["spectrum", "ld hl,($9003)\nld a,($9004)\nhalt", { holds: "instructions" }, { accesses: 4, hits: 2 }],
  ["mips", "lw $t0,0($gp)\nsb $t0,1($gp)", { holds: "both", ways: 2 }, { accesses: 4, hits: 1 }],
])("a %s program: %s", async (machine, source, settings, figures) => {
  const emulator = await launch({ machine, source });
  const watcher = new CacheWatcher(emulator, cacheSettings({ block: 4, ...settings }));
  emulator.observe(watcher);
  emulator.run({ cycles: 200 });
  expect(watcher.figures).toMatchObject(figures);
});

test.each([
  [{ block: 12 }, "block must be a power of two"],
  [{ size: 100 }, "not a whole number of blocks"],
  [{ size: 96 }, "the number of sets"],
  [{ ways: 16 }, "this cache has 8"],
  [{ size: 1 << 24, block: 1 }, "at most 65536 blocks"],
  [{ way: 2 }, 'no setting "way"'],
])("%o is refused", (settings, message) => {
  expect(() => cacheSettings(settings)).toThrow(message);
});
