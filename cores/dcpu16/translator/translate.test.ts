import fc from "fast-check";
import { expect, it } from "vitest";
import { PC, RAM_WORDS, REGISTERS } from "../cells.ts";
import { decodeWord } from "../encoding.ts";
import { INSTRUCTIONS, Op } from "../instructions.ts";
import { Processor } from "../processor.ts";
import { boot, registers, SEEDED, wordsOf } from "../testing/run.ts";
import { HotCode } from "./hot-code.ts";

const NO_DEVICES = { deviceCount: 0, describe() {}, command() {}, debugInstruction() {}, writesTo: () => false };
const EDGES = [0, 1, 2, 15, 16, 31, 32, 33, 0x7fff, 0x8000, 0x8001, 0xfffe, 0xffff];

/** One that translates almost at once, and one that runs a step at a time. `translated` counts the first's instructions. */
function pair(version, firstCycles) {
  const [hot, plain] = [new Processor(version, NO_DEVICES), new Processor(version, NO_DEVICES)];
  const hotCode = new HotCode(hot, firstCycles);
  const { run } = hotCode;
  const seen = { hot, plain, translated: 0 };
  hotCode.run = (budget, tally) => {
    const ran = run.call(hotCode, budget, tally);
    if (ran) seen.translated += tally.instructions;
    return ran;
  };
  return Object.assign(seen, { hot: Object.assign(hot, { hotCode }) });
}

function expectSameRun({ hot, plain }, cycles) {
  const end = plain.cycles + cycles;
  while (hot.status === "running" && hot.cycles < end) hot.execute(end - hot.cycles);
  while (plain.status === "running" && plain.cycles < end) plain.step();
  const stateOf = (cpu) => {
    const { cells, ...rest } = cpu.snapshot();
    return { ...rest, registers: [...cells.subarray(REGISTERS)] };
  };
  expect(stateOf(hot)).toEqual(stateOf(plain));
  const [first, second] = [hot, plain].map(({ cells }) => Buffer.from(cells.buffer, 0, RAM_WORDS * 2));
  expect(first.equals(second)).toBe(true);
}

it.each(["1.1", "1.7"])("random code that changes itself runs the same translated, on %s", (version) => {
  const instruction = fc.nat(0xffff).filter((word) => decodeWord(version, word).info?.op <= Op.JSR);
  const code = fc.array(instruction, { minLength: 47, maxLength: 47 });
  let translated = 0;
  const property = fc.property(
    code,
    fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 40, maxLength: 40 }),
    (words, slices) => {
      const cpus = pair(version, 1);
      const memory = Uint16Array.from({ length: RAM_WORDS }, (_, address) => words[address % words.length]);
      for (const cycles of slices) {
        // It keeps coming back to what has been translated, across the end of memory.
        for (const cpu of [cpus.hot, cpus.plain]) {
          cpu.resume();
          cpu.cells.set(memory);
          cpu.cells[PC] = 0xfff8;
        }
        cpus.hot.hotCode.warm(1);
        expectSameRun(cpus, cycles);
      }
      translated += cpus.translated;
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 8 });
  expect(translated).toBeGreaterThan(1200);
});

const TWO_OPERANDS = [...INSTRUCTIONS.values()].filter(({ shape }) => shape !== "special").map(({ name }) => name);

it.each(TWO_OPERANDS)("%s gives the same for every pair of edge values", (name) => {
  const cpus = pair("1.7", 10);
  const source = `:next SET I, A\n SET EX, C\n ${name} I, B\n SET PUSH, I\n SET PUSH, EX\n SET PC, next`;
  for (const { cells } of [cpus.hot, cpus.plain]) cells.set(wordsOf(source));
  for (const b of EDGES) {
    for (const a of EDGES) {
      for (const cpu of [cpus.hot, cpus.plain]) cpu.cells.set([b, a, a ^ b], REGISTERS);
      expectSameRun(cpus, 20);
    }
  }
  expect(cpus.translated).toBeGreaterThan(1000);
});

it("a hot program still sees keys and its own changes, and halts", async () => {
  const source = `
:wait  ADD A, 1
       IFE [0x9000], 0
         SET PC, wait
:again ADD X, 1
       IFE X, 30000
         SET [again], [other]
       IFN X, 0
         SET PC, again
       SET B, [0x9000]
       SUB PC, 1
:other SUB X, 1`;
  const machine = await boot(source, { version: "1.1", keyRing: "ring" });
  machine.runUntil(1_000_000);
  machine.setKey("k", true);
  machine.runUntil(3_000_000);
  expect([machine.status, ...registers(machine, "b x")]).toEqual(["halted", "k".charCodeAt(0), 0]);
});
