import { expect, test } from "vitest";
import { momentAt } from "../../harness/analysis/pipeline-cycle.ts";
import { PipelineTrace } from "../../harness/analysis/pipeline-trace.ts";
import { pipelineSettings } from "../../harness/analysis/settings.ts";
import { launch } from "../../harness/index.ts";
import { drawDatapath } from "./datapath-parts.ts";

/** The names and captions that are lit in a cycle. */
async function lit(source, cycle, given, machine = "mips") {
  const emulator = await launch({ machine, source: source.replaceAll(";", "\n") });
  const settings = pipelineSettings(given);
  const trace = new PipelineTrace(emulator, settings);
  emulator.observe(trace);
  emulator.run({ cycles: 100 });
  trace.settle();
  const { units, captions, wires } = drawDatapath(
    momentAt(trace, cycle, true),
    settings,
    (name) => name,
    emulator.cpu.architecture.datapath,
  );
  expect(new Set(wires.map(({ path }) => path)).size).toBe(wires.length);
  return [...units, ...captions].flatMap(({ name, text, user }) => (user && (name ?? text)) || []);
}

test.each([
  ["lw $t0,8($gp)", 1, {}, ["PC", "Instruction|memory", "+4"]],
  ["lw $t0,8($gp)", 2, {}, ["Registers", "Extend", "gp"]],
  ["lw $t0,8($gp)", 4, {}, ["Data|memory", "0x10008008"]],
  ["li $t0,5", 4, {}, ["5"]],
  ["li $t0,5", 5, {}, ["Registers", "t0 = 5"]],
  ["sw $t0,8($gp)", 5, {}, []],
  ["li $t0,5; neg $t1,$t0", 4, {}, ["ALU", "forward from EX/MEM", "0", "5", "5"]],
  ["li $t0,5; nop; neg $t1,$t0", 5, {}, ["Registers", "ALU", "forward from MEM/WB", "0", "5", "t0 = 5"]],
  ["bne $0,$0,end; end:", 2, { resolve: "id" }, ["Registers", "Branch|unit", "zero", "zero"]],
  ["bne $0,$0,end; end:", 4, { resolve: "mem" }, ["Branch|unit"]],
])("%s in cycle %i", async (source, cycle, settings, expected) => {
  expect(await lit(source, cycle, settings)).toEqual(expected);
});

test.each([
  ["lw t0,8(gp)", 2, {}, ["Registers", "Imm Gen", "gp", "rs1", "imm"]],
  ["li t0,5", 5, {}, ["Registers", "rd", "t0 = 5"]],
  ["bne t0,t1,end; end:", 2, {}, ["Registers", "Imm Gen", "Branch|unit", "t0", "t1", "rs1", "rs2", "imm", "PC"]],
])("RISC-V's %s in cycle %i", async (source, cycle, settings, expected) => {
  expect(await lit(source, cycle, settings, "riscv")).toEqual(expected);
});

test("the hazard unit is lit only while it holds an instruction", async () => {
  const cycles = await Promise.all([2, 3, 4].map((cycle) => lit("lw $t0,0($gp); neg $t1,$t0", cycle)));
  expect(cycles.map((names) => names.includes("Hazard unit"))).toEqual([false, true, false]);
});
