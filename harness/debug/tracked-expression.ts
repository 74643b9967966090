import type { Cpu } from "../../cores/cpu.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { compileExpression } from "../emulator/expression.ts";
import { UsageError } from "../errors.ts";

/**
 * An expression that is asked at every instruction. It is worked out again only when a register or memory unit that it
 * last used has changed. Throws at once if it is not well formed; it is NaN while it divides by zero.
 */
export function trackExpression(text: string, emulator: Emulator): () => number {
  const { cpu } = emulator;
  const used: { source: string | number; bank?: number; value: number }[] = [];
  const read = (source: string | number, bank?: number): number =>
    typeof source === "string" ? cpu.register(source) : cpu.peek(source, bank);
  const note = (source: string | number, bank?: number): number => {
    const value = read(source, bank);
    used.push({ source, bank, value });
    return value;
  };
  const notingCpu: Partial<Cpu> = { architecture: cpu.architecture, register: note, peek: note };
  const compiled = compileExpression(text, Object.create(emulator, { cpu: { value: notingCpu } }));
  const work = (): number => {
    used.length = 0;
    try {
      return compiled();
    } catch (error) {
      if (error instanceof UsageError && error.message.endsWith("division by zero")) return Number.NaN;
      throw error;
    }
  };
  let result = work();
  return () => {
    for (const { source, bank, value } of used) {
      if (read(source, bank) !== value) {
        result = work();
        break;
      }
    }
    return result;
  };
}
