import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { launch } from "../index.ts";
import { momentAt, placeOf, remarksOn } from "./pipeline-cycle.ts";
import { KEPT_SLOTS, PipelineTrace } from "./pipeline-trace.ts";
import { pipelineSettings } from "./settings.ts";

async function traced(lines, settings = {}, options = {}) {
  const emulator = await launch({ machine: "mips", source: lines.replaceAll(";", "\n"), options });
  const trace = new PipelineTrace(emulator, pipelineSettings(settings));
  emulator.observe(trace);
  expect(emulator.run({ cycles: 100_000 }).reason).toBe("exited");
  trace.settle();
  return trace;
}
const figures = async (...args) => (await traced(...args)).pipeline.figures;

/** A row for each instruction, a letter for each cycle; lower case where it is held. */
function chart({ slots, lastCycle }) {
  const letters = { IF: "F", ID: "D", EX: "X", MEM: "M", WB: "W" };
  const letter = (place) => (!place ? " " : place.held ? letters[place.stage].toLowerCase() : letters[place.stage]);
  return slots.map((slot) =>
    Array.from({ length: lastCycle }, (_, at) => letter(placeOf(slot, at + 1)))
      .join("")
      .trimEnd(),
  );
}
const paths = ({ slots }) => slots.map(({ hazards }) => hazards.map((each) => `${each.register} ${each.path}`).join());

describe("data hazards", () => {
  const CHAIN = "sub $2,$1,$3; and $12,$2,$5; or $13,$6,$2; add $14,$2,$2; sw $15,0($gp)";

  test("forwarding serves the next two instructions, and the register file the third", async () => {
    const trace = await traced(CHAIN);
    expect(trace.pipeline.figures).toMatchObject({ instructions: 5, cycles: 9, stalls: 0, forwards: 2, cpi: 1.8 });
    expect(paths(trace)).toEqual(["", "v0 EX/MEM", "v0 MEM/WB", "", ""]);
  });

  test("without it, ID waits for WB", async () => {
    expect(chart(await traced(CHAIN, { forwarding: false }))).toEqual([
      "FDXMW",
      " FddDXMW",
      "  ffFDXMW",
      "     FDXMW",
      "      FDXMW",
    ]);
  });

  test("a load's value is one cycle too late for the next instruction", async () => {
    const trace = await traced("lw $2,20($gp); and $4,$2,$5; or $8,$2,$6; add $9,$4,$2");
    expect(chart(trace)).toEqual(["FDXMW", " FdDXMW", "  fFDXMW", "    FDXMW"]);
    expect(paths(trace)).toEqual(["", "v0 MEM/WB", "", "a0 MEM/WB"]);
  });

  test("moving a load up takes a = b + e; c = b + f from 13 cycles to 11", async () => {
    const [loads, third] = ["lw $t1,0($gp); lw $t2,4($gp);", "lw $t4,8($gp);"];
    const [first, second] = ["add $t3,$t1,$t2; sw $t3,12($gp);", "add $t5,$t1,$t4; sw $t5,16($gp)"];
    expect((await figures(loads + first + third + second)).cycles).toBe(13);
    expect((await figures(loads + third + first + second)).cycles).toBe(11);
  });

  test("the newer of two producers wins", async () => {
    expect(paths(await traced("add $8,$8,$2; add $8,$8,$3; add $8,$8,$4"))).toEqual(["", "t0 EX/MEM", "t0 EX/MEM"]);
  });

  test.each([
    ["add $0,$1,$2; add $3,$0,$0", 0],
    ["add $t0,$t1,$t2; add $t1,$t3,$t3; add $t1,$t4,$t4", 0],
    ["add $t0,$t1,$t2; lw $t0,0($gp)", 0],
    ["add $t0,$t1,$t2; sw $t0,0($gp)", 2],
    ["sw $t0,0($gp); add $t1,$t0,$t0", 0],
    ["add $t0,$t1,$t2; nop; sll $t1,$t0,2", 1],
    ["add $t0,$t1,$t2; lwl $t0,0($gp)", 2],
    ["sc $t0,0($gp); add $t1,$t0,$t0", 2],
    ["mult $t0,$t1; mfhi $t2", 2],
    ["mtlo $t0; mfhi $t2", 0],
    ["mtc1 $t0,$f3; add.d $f4,$f2,$f6", 2],
    ["mtc1 $t0,$f3; add.s $f4,$f2,$f6", 0],
    ["mtc1 $t0,$f3; add $t1,$t0,$t0", 0],
    ["cvt.d.w $f2,$f0; mfc1 $t0,$f3", 2],
    ["cvt.w.d $f2,$f0; mfc1 $t0,$f3", 0],
    ["ldc1 $f2,0($gp); swc1 $f3,0($gp)", 2],
    ["c.eq.s $f0,$f1; movt $t0,$t1", 2],
    ["mtc0 $t0,$14; mfc0 $t1,$14", 2],
    ["li $v0,10; syscall", 0],
  ])("%s stalls %i without forwarding", async (source, stalls) => {
    expect((await figures(source, { forwarding: false })).stalls).toBe(stalls);
  });
});

describe("control hazards", () => {
  const SKIP = "beq $0,$0,over; and $12,$2,$5; or $13,$6,$2; add $14,$2,$2; over: lw $4,0($gp)";

  test("a taken branch decided in MEM flushes three instructions", async () => {
    const trace = await traced(SKIP, { resolve: "mem" });
    expect(chart(trace)).toEqual(["FDXMW", " FDX", "  FD", "   F", "    FDXMW"]);
    expect(trace.slots.map(({ text }) => text.split(" ")[0])).toEqual(["beq", "and", "or", "add", "lw"]);
  });

  test.each([
    ["id", 1],
    ["ex", 2],
    ["mem", 3],
  ])("decided in %s, a wrong guess or a wait costs %i", async (resolve, cost) => {
    const penalty = async (source, branches) => (await figures(source, { resolve, branches })).branchPenalty;
    const untaken = SKIP.replace("beq", "bne");
    expect(await penalty(SKIP, "not-taken")).toBe(cost);
    expect(await penalty(untaken, "not-taken")).toBe(0);
    expect(await penalty(untaken, "stall")).toBe(cost);
    expect(await penalty("beq $0,$0,next; next: nop", "not-taken")).toBe(cost);
    expect(await penalty("jal f; j end; f: jr $ra; end: nop", "2-bit")).toBe(1 + cost + 1);
  });

  test.each([
    ["add $t0,$t1,$t2", 1, "t0 EX/MEM"],
    ["lw $t0,0($gp)", 2, "t0 undefined"],
    ["lw $t0,0($gp); nop", 1, "t0 undefined"],
    ["add $t0,$t1,$t2; nop", 0, "t0 EX/MEM"],
  ])("a branch decided in ID after %s stalls %i", async (before, stalls, path) => {
    const trace = await traced(`${before}; bne $t0,$0,end; end:`);
    expect([trace.pipeline.figures.stalls, paths(trace).at(-1)]).toEqual([stalls, path]);
  });

  test("a delay slot hides one cycle of the penalty", async () => {
    const run = (resolve) => traced(SKIP, { resolve }, { delaySlots: true });
    expect(chart(await run("id"))).toEqual(["FDXMW", " FDXMW", "  FDXMW"]);
    expect(chart(await run("ex"))).toEqual(["FDXMW", " FDXMW", "  F", "   FDXMW"]);
  });

  // The inner branch goes TTTTTTTTTN five times, and the outer TTTTN.
  const NESTED = "li $s0,5; outer: li $t0,10; inner: addi $t0,$t0,-1; bnez $t0,inner; addi $s0,$s0,-1; bnez $s0,outer";
  test.each([
    [{ branches: "not-taken" }, 45 + 4],
    [{ branches: "1-bit" }, 5 * 2 + 2],
    [{ branches: "2-bit" }, 2 + 5 + (2 + 1)],
    [{ branches: "2-bit", predictorStart: "weakly-not-taken" }, 1 + 5 + (1 + 1)],
    [{ branches: "2-bit", predictorStart: "taken" }, 5 + 1],
    // Sharing a bit, the outer branch follows the inner's N, and puts the bit right for the next inner loop.
    [{ branches: "1-bit", predictorEntries: 1 }, 1 + 5 + 4],
  ])("nested loops under %o", async (settings, mispredictions) => {
    expect(await figures(NESTED, settings)).toMatchObject({
      branchesRun: 55,
      branchesTaken: 49,
      mispredictions,
    });
  });
});

test("the timetable equals that of a simulation that moves latches cycle by cycle", async () => {
  const register = fc.integer({ min: 8, max: 11 });
  const instruction = fc.record({ op: fc.constantFrom("addu", "lw", "sw", "beq", "bne"), d: register, s: register });
  const spell = ({ op, d, s }, at) =>
    ({ addu: `addu $${d},$${s},$0`, lw: `lw $${d},0($gp)`, sw: `sw $${s},0($gp)` })[op] ??
    `${op} $${s},$0,L${at}; L${at}:`;
  const simulate = (program, forwarding, resolve) => {
    const isBranch = (each) => each?.op[0] === "b";
    let [stages, next, cycles] = [[program[0], null, null, null, null], 1, 0];
    for (; stages.some(Boolean); cycles++) {
      const [fetched, id, ex, mem] = stages;
      const feeds = (each) => each && id.op !== "lw" && ["addu", "lw"].includes(each.op) && each.d === id.s;
      const early = isBranch(id) && resolve === 1;
      const loads = (each) => feeds(each) && each.op === "lw";
      const stall = id && (!forwarding ? feeds(ex) || feeds(mem) : early ? feeds(ex) || loads(mem) : loads(ex));
      const after = stall ? [fetched, id, null, ex, mem] : [null, fetched, id, ex, mem];
      // Every register is 0, so each `beq` is taken, and nothing useful is fetched until it is decided.
      if (!stall && !after.slice(1, resolve + 1).some((each) => each?.op === "beq")) after[0] = program[next++];
      stages = after;
    }
    return cycles;
  };
  const cases = [fc.array(instruction, { minLength: 1, maxLength: 14 }), fc.boolean(), fc.integer({ min: 1, max: 3 })];
  await fc.assert(
    fc.asyncProperty(...cases, async (program, forwarding, stage) => {
      const found = await figures(program.map(spell).join(";"), {
        forwarding,
        resolve: ["id", "ex", "mem"][stage - 1],
      });
      expect(found.cycles).toBe(simulate(program, forwarding, stage));
      expect(found.cycles).toBe(program.length + 4 + found.stalls + found.branchPenalty);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test("a cycle shows the bubble, the reason, and registers that change only in WB", async () => {
  const trace = await traced("li $t0,7; sw $t0,0($gp); lw $t1,0($gp); add $t2,$t1,$t1");
  const remarks = (cycle) => remarksOn(momentAt(trace, cycle, true), (name) => `$${name}`).map(({ text }) => text);
  expect(remarks(5)).toContain("add waits in ID: lw has not produced $t1 yet.");
  expect([4, 5, 6, 7, 8, 9].map((cycle) => momentAt(trace, cycle, true).bubbles.join())).toEqual([
    "",
    "",
    "EX",
    "MEM",
    "WB",
    "",
  ]);
  expect(remarks(7)).toContain("$t1 goes from lw in MEM/WB to add in EX.");
  expect([8, 9].map((cycle) => trace.registerAt("t2", cycle))).toEqual([0, 14]);
  expect([4, 5, 6, 9].map((cycle) => momentAt(trace, cycle, true).figures.stalls)).toEqual([0, 1, 1, 1]);
  expect(momentAt(trace, 9, true).figures).toEqual(trace.pipeline.figures);
});

test("a long run keeps a bounded trace", async () => {
  const trace = await traced("li $t0,5000; loop: addi $t0,$t0,-1; bnez $t0,loop");
  expect(trace.pipeline.figures.cycles).toBe(10_001 + 4 + 5000 + 4999);
  expect(trace.slots.length).toBeLessThan(2 * KEPT_SLOTS + 4);
});

test("a syscall that waits for input passes through once", async () => {
  const emulator = await launch({ machine: "mips", source: "li $v0,5\nsyscall\nnop" });
  const trace = new PipelineTrace(emulator, pipelineSettings());
  emulator.observe(trace);
  emulator.run({ cycles: 10 });
  emulator.input("4\n");
  emulator.run({ cycles: 10 });
  expect(trace.pipeline.figures.instructions).toBe(3);
});
