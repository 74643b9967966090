import type { JSX } from "preact";
import { hexDigits, unsigned } from "../../cores/support/numerals.ts";
import { decodeAt } from "../../harness/emulator/decode.ts";
import { numberOf } from "../../harness/emulator/expression.ts";
import { ifPossible } from "../../harness/if-possible.ts";
import { useChangeMarker } from "./changes.ts";
import type { ReadoutProps } from "./readout.tsx";

/** A few memory units in a row, with those of the next instruction marked. */
export function MemoryStrip({
  emulator,
  version,
  at,
  count,
}: ReadoutProps & { at: string; count: number }): JSX.Element {
  const changed = useChangeMarker(version);
  const { cpu } = emulator;
  const { unitBits, addressBits } = cpu.architecture;
  // The student may have renamed the label.
  const start = ifPossible(() => numberOf(at, emulator)) ?? 0;
  const units = [...emulator.read(start, count)];
  const { size } = decodeAt(cpu, cpu.pc);
  return (
    <section class="readout">
      <h4>Memory</h4>
      <ol class="memory-strip">
        {units.map((unit, offset) => {
          const address = unsigned(start + offset, addressBits);
          const mark = changed(address, unit);
          const next = address >= cpu.pc && address < cpu.pc + size;
          return (
            <li key={address} class={next ? "fetched" : mark}>
              <span class="quiet">{hexDigits(address, 1).slice(-4)}</span>
              <code>{hexDigits(unit, unitBits / 4)}</code>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
