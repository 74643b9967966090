// The tests that hold translated code and the fast loop to the probed path, on any CPU.
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, it } from "vitest";
import { filesFrom } from "../../support/files.ts";
import { build } from "../../testing/start.ts";
import { tuning } from "../cpu/tuning.ts";
import { translateEagerly } from "./translated.ts";

export const TEXT = 0x400000;
export const WORDS = 48;
/** Where random loads and stores go. All but the first are near the end of a page, or in the code. */
export const POINTERS = { s1: 0x10010000, s2: 0x10010ff8, s3: TEXT + 0x40, sp: 0x7fffeff0 };

const programs = new Map();

/** Two machines, of which the second has a probe and so runs one instruction at a time. */
export async function pairOf(backend, source, options = {}) {
  const key = JSON.stringify([backend.id, source, options]);
  if (!programs.has(key)) programs.set(key, build(backend, source.replaceAll("; ", "\n"), { options }));
  expect(programs.get(key).diagnostics).toEqual([]);
  const start = () => programs.get(key).start({ seed: 1, disk: filesFrom({}) });
  const pair = [await start(), await start()];
  pair[1].cpu.attach({ execute: () => false, read() {}, write() {} });
  return pair;
}

export function runAlike(pair, cycles) {
  const end = pair[0].cycles + cycles;
  for (const machine of pair) machine.runUntil(end);
  const [fast, plain] = pair.map((machine) => machine.snapshot());
  // Vitest's own comparison is slow, so it is only asked to show a difference.
  if (!isDeepStrictEqual(fast, plain)) expect(fast).toStrictEqual(plain);
}

function counterOfAll() {
  const [runs, stores] = [new Map(), []];
  return {
    runs,
    stores,
    ran: (address, times) => runs.set(address, (runs.get(address) ?? 0) + times),
    wrote: (address, size) => stores.push([address, size]),
  };
}

/** It logs what a focus promises, and passes over the rest. */
function probeOfFocus(machine, { at, reads, writes }, log) {
  let [running, touched] = [undefined, false];
  const access = (what, ranges) => (address, size) => {
    if (!ranges.some(({ start, end }) => address < end && address + size > start)) return;
    log.push([what, address, size, running]);
    touched = true;
  };
  const execute = (address) => {
    running = [address, machine.cycles];
    if (touched || at.includes(address)) log.push([touched ? "after" : "at", running, machine.cpu.register("a0")]);
    touched = false;
    return false;
  };
  return { execute, read: access("read", reads), write: access("write", writes) };
}

/**
 * `instruction` and `options` are arbitraries. `handler` is source that skips an instruction that has faulted, and `arm` sets
 * the registers that it needs. Random values go in the `integers` and the `floats`.
 */
export function testAgreement({ backend, instruction, options, handler, arm = {}, integers, floats }) {
  const value = fc.oneof(
    fc.integer(),
    fc.constantFrom(0, 1, -1, -(2 ** 31), 2 ** 31 - 1, TEXT + 0x10, TEXT + 0x44, TEXT + 0x88),
  );
  const several = (each, length) => fc.array(each, { minLength: length, maxLength: length });
  const scene = fc.record({
    words: several(fc.oneof({ weight: 40, arbitrary: instruction }, fc.integer()), WORDS),
    values: several(value, 10),
    budgets: several(fc.integer({ min: 1, max: 60 }), WORDS / 2),
    unmetKept: fc.constantFrom(1000, 1000, 1000, 1),
    options,
  });

  /** Runs a scene on two machines, which `watch` may attach to, and compares them after every run. */
  async function play({ words, values, budgets, unmetKept, options }, watch = () => {}) {
    tuning.unmetKept = unmetKept;
    const pair = await pairOf(backend, `${"nop; ".repeat(WORDS)}${handler}`, options);
    watch(pair);
    for (const { cpu } of pair) {
      for (const [at, byte] of new Uint8Array(Int32Array.from(words).buffer).entries()) cpu.poke(TEXT + at, byte);
      for (let at = -40; at < 40; at++)
        for (const name of ["s1", "sp"]) cpu.poke(POINTERS[name] + at, values[at & 7] & 0xff);
      for (const [name, address] of Object.entries(POINTERS)) cpu.setRegister(name, address);
      for (const [number, name] of floats.entries()) cpu.setRegister(name, values[number % 10]);
    }
    for (const [index, budget] of budgets.entries()) {
      for (const { cpu } of pair) {
        for (const [name, each] of Object.entries({ ...arm, pc: TEXT + 8 * index })) cpu.setRegister(name, each);
        if (index % 4 === 0) for (const [number, name] of integers.entries()) cpu.setRegister(name, values[number]);
      }
      runAlike(pair, budget);
    }
    return pair;
  }

  it("agrees with the probed path on random programs, to the instruction", async () => {
    const translated = translateEagerly();
    const property = fc.asyncProperty(scene, async (each) => void (await play(each)));
    await fc.assert(property, { seed: 2611, numRuns: 150 });
    expect(translated.instructions).toBeGreaterThan(6000);
  });

  it("counts the instructions and the stores that a probe is told of", async () => {
    const translated = translateEagerly();
    const property = fc.asyncProperty(scene, async (each) => {
      const [counted, probed] = [counterOfAll(), counterOfAll()];
      const [fast] = await play(each, ([fast, plain]) => {
        fast.cpu.count(counted);
        plain.cpu.attach({ execute: (address) => void probed.ran(address, 1), read() {}, write: probed.wrote });
      });
      fast.cpu.count(undefined);
      expect([counted.runs, counted.stores]).toEqual([probed.runs, probed.stores]);
    });
    await fc.assert(property, { seed: 2612, numRuns: 100 });
    expect(translated.instructions).toBeGreaterThan(4000);
  });

  it("tells a probe of all that is in its focus", async () => {
    const translated = translateEagerly();
    const range = fc
      .tuple(fc.constantFrom(...Object.values(POINTERS)), fc.integer({ min: -36, max: 36 }), fc.nat(9))
      .map(([base, offset, size]) => ({ start: base + offset, end: base + offset + size + 1 }));
    const focus = fc.record({
      at: fc.array(
        fc.nat(WORDS - 1).map((index) => TEXT + 4 * index),
        { maxLength: 4 },
      ),
      reads: fc.array(range, { maxLength: 3 }),
      writes: fc.array(range, { maxLength: 3 }),
    });
    let accesses = 0;
    const property = fc.asyncProperty(scene, focus, async (each, focus) => {
      const [focused, told] = [[], []];
      await play(each, ([fast, plain]) => {
        fast.cpu.attach({ ...probeOfFocus(fast, focus, focused), focus });
        plain.cpu.attach(probeOfFocus(plain, focus, told));
      });
      expect(focused).toEqual(told);
      accesses += told.filter(([what]) => what === "after").length;
    });
    await fc.assert(property, { seed: 2613, numRuns: 100 });
    expect(accesses).toBeGreaterThan(20);
    expect(translated.instructions).toBeGreaterThan(1000);
  });

  /** Registers are written with `$`, which only MIPS keeps. */
  const pairFor = (source) => pairOf(backend, backend.id === "mips" ? source : source.replaceAll("$", ""));

  it("leaves out code that has not run, and takes it in once it does", async () => {
    const translated = translateEagerly({ unmetKept: 1, hot: 50 });
    const pair = await pairFor(
      `li $t1, 500; again: addi $t0, $t0, 1; blt $t0, $t1, early; ${"addi $a0, $a0, 3; ".repeat(8)}early: j again; ${"nop; ".repeat(WORDS)}`,
    );
    runAlike(pair, 1400);
    expect(translated.instructions).toBeGreaterThan(1200);
    runAlike(pair, 10_000);
    const before = translated.instructions;
    runAlike(pair, 1000);
    expect(translated.instructions - before).toBeGreaterThan(970);
  });
}
