/** The instructions that a compiler made of each line of its source. */
import type { Instruction } from "../../cores/architecture.ts";
import type { Program, SourceSpan } from "../../cores/backend.ts";
import { instructionAt } from "../emulator/decode.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { type FileLine, sameLine } from "./file-line.ts";
import { type Job, mainName } from "./job.ts";
import { SourceIndex } from "./source-index.ts";

/** Whether another tool built the program, and its source came with it. That source cannot be built here. */
export function isCompiled({ program: { sources }, job }: { program: Program; job: Job }): boolean {
  return Object.keys(sources).length > 0 && !Object.hasOwn(sources, mainName(job));
}

/** As they are in memory now, with labels for the addresses that have them. */
export function instructionsIn(
  { address, size }: Pick<SourceSpan, "address" | "size">,
  emulator: Emulator,
): Instruction[] {
  const instructions: Instruction[] = [];
  for (let at = address; at < address + size; at += instructions[instructions.length - 1].size)
    instructions.push(instructionAt(emulator, at));
  return instructions;
}

/** The line to show before the program has reached one. SDCC puts `_` before every name. */
export function firstLineOf(program: Program): SourceSpan | undefined {
  const source = new SourceIndex(program);
  const main = source.symbol("main") ?? source.symbol("_main");
  return (main === undefined ? undefined : source.spanAt(main)) ?? program.sourceMap[0];
}

/** A line's code may be in several pieces, as that of a `for` is. */
export function codeOfLine({ sourceMap }: Program, place: FileLine): SourceSpan[] {
  return sourceMap.filter((span) => span.kind === "code" && sameLine(span, place));
}
