import type { Emulator } from "../../harness/emulator/emulator.ts";
import { mainName } from "../../harness/program/job.ts";
import type { FileLine } from "../editor/editor-pane.tsx";

/** Whether another tool built the program, and its source came with it. That source cannot be built here. */
export function isCompiled({ program: { sources }, job }: Emulator): boolean {
  return Object.keys(sources).length > 0 && !Object.hasOwn(sources, mainName(job));
}

/** The line to show before the program has reached one. SDCC puts `_` before every name. */
export function firstLineOf({ source, program }: Emulator): FileLine | undefined {
  const main = source.symbol("main") ?? source.symbol("_main");
  return (main === undefined ? undefined : source.spanAt(main)) ?? program.sourceMap[0];
}

/** The first instruction of a line, if it has any. */
export function addressOfLine({ program }: Emulator, { file, line }: FileLine): number | undefined {
  return program.sourceMap.find((span) => span.kind === "code" && span.file === file && span.line === line)?.address;
}
