import type { JSX } from "preact";
import { plural } from "../../cores/support/numerals.ts";
import { NextInstruction } from "../panels/next-instruction.tsx";
import type { PanelProps } from "./parts.tsx";

/** The instruction that runs next, taken apart. */
export function InstructionPanel({ workspace, live }: PanelProps): JSX.Element {
  const version = live.version.value;
  const { emulator } = live;
  const { cpu, fault, status } = emulator;
  const address = fault?.address ?? cpu.pc;
  const { last, next } = workspace.instruments.costs.value;
  const { blurred } = live;
  const outside =
    status === "exited"
      ? "The program has ended."
      : address === cpu.architecture.convention.returnAddress && !emulator.source.spanAt(address)
        ? "The procedure has returned to the test that called it. Step back to go into it."
        : undefined;
  if (blurred || outside) {
    return (
      <section class="panel dbg-instruction idle" aria-label="Next instruction">
        <p class="quiet">{blurred ? "Pause to see the next instruction and its bit fields." : outside}</p>
      </section>
    );
  }
  return (
    <section class="panel dbg-instruction" aria-label="Next instruction">
      <NextInstruction emulator={emulator} version={version}>
        <span class="quiet" title="Clock cycles, including any wait for the hardware">
          {next && <b>{plural(next.cycles, "cycle")}</b>}
          {last && `${next ? " · " : ""}previous: ${plural(last.cycles, "cycle")}`}
        </span>
      </NextInstruction>
    </section>
  );
}
