import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { instructionAt } from "../../harness/emulator/decode.ts";
import { codeOfLine, instructionsIn } from "../../harness/program/line-code.ts";
import { tintOf } from "../editor/tints.ts";
import { formatAddress } from "../panels/formats.ts";
import type { ReadoutProps } from "../panels/readout.tsx";
import { scrollToRow } from "../ui/layout.ts";

/** What the compiler made of the line that runs next. */
export function LineInstructions({ emulator }: ReadoutProps): JSX.Element {
  const { cpu, source, program } = emulator;
  const here = source.spanAt(cpu.pc);
  const instructions = here
    ? codeOfLine(program, here).flatMap((span) => instructionsIn(span, emulator))
    : [instructionAt(emulator, cpu.pc)];
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => scrollToRow(list.current, "[aria-current]"));
  return (
    <div class="readout explained learn-line">
      <h4>{here ? `The instructions of line ${here.line}` : "In code that has no source"}</h4>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work from the keyboard */}
      <ol ref={list} class={here && tintOf(here.line)} tabIndex={0}>
        {instructions.map(({ address, text }) => (
          <li key={address} aria-current={address === cpu.pc ? "step" : undefined}>
            <span class="quiet">{formatAddress(address, emulator)}</span> {text}
          </li>
        ))}
      </ol>
    </div>
  );
}
