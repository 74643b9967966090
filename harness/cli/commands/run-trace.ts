import { hexDigits } from "../../../cores/support/numerals.ts";
import { instructionAt } from "../../emulator/decode.ts";
import type { Emulator } from "../../emulator/emulator.ts";
import { mainName } from "../../program/job.ts";
import { say } from "../io/terminal.ts";

const BUFFERED_LINES = 500;

/** Lists every instruction on standard error. Returns the function that writes the last lines. */
export function trace(emulator: Emulator): () => void {
  const { cpu, source, program, job } = emulator;
  const isBuiltOutside = !Object.hasOwn(program.sources, mainName(job));
  const lines: string[] = [];
  const flush = (): void => {
    if (lines.length > 0) say(lines.splice(0).join("\n"));
  };
  emulator.observe({
    execute(address) {
      const span = source.spanAt(address);
      const line = span ? `${isBuiltOutside ? `${span.file}:` : ""}${span.line}` : "";
      const columns = [
        String(emulator.cycles).padStart(10),
        hexDigits(address, cpu.architecture.addressBits / 4),
        line.padStart(isBuiltOutside ? 16 : 5),
        instructionAt(emulator, address).text.padEnd(30),
        cpu.explain(),
      ];
      lines.push(columns.join("  "));
      if (lines.length > BUFFERED_LINES) flush();
    },
  });
  return flush;
}
