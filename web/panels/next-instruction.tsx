import type { ComponentChildren, JSX } from "preact";
import { instructionAt } from "../../harness/emulator/decode.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { instructionsIn } from "../../harness/program/line-code.ts";
import { BitFields } from "./bit-fields.tsx";
import { formatAddress } from "./formats.ts";
import type { ReadoutProps } from "./readout.tsx";

const SHOWN_PARTS = 4;
/** Of a line that became more code than this, only the start is taken apart. */
const MOST_UNITS = 2000;

/** The instruction that runs next, or that faulted, taken apart. The children go at the end of its heading. */
export function NextInstruction({ emulator, children }: ReadoutProps & { children?: ComponentChildren }): JSX.Element {
  const { cpu, fault } = emulator;
  const address = fault?.address ?? cpu.pc;
  const { text, summary, fields } = instructionAt(emulator, address);
  const sentence = fault ? summary : cpu.explain();
  return (
    <div class="next-instruction rows">
      <header>
        <code class="quiet">{formatAddress(address, emulator)}</code>
        <code class="mnemonic" title={summary}>
          {text}
        </code>
        <span class="spacer" />
        {children}
      </header>
      <BitFields fields={fields} />
      <p class="sentence" title={sentence}>
        {sentence}
      </p>
      <Expansion emulator={emulator} address={address} summary={fault ? "" : summary} />
    </div>
  );
}

/** What a pseudo-instruction or a macro became. For a plain instruction, what that kind of instruction does. */
function Expansion({
  emulator,
  address,
  summary,
}: {
  emulator: Emulator;
  address: number;
  summary: string;
}): JSX.Element {
  const { source, cpu } = emulator;
  const span = source.spanAt(address);
  const parts =
    span?.kind === "code" ? instructionsIn({ ...span, size: Math.min(span.size, MOST_UNITS) }, emulator) : [];
  const tokens = span
    ? cpu.architecture.lexer.tokenize(source.line(span.file, span.line).text, span.file, span.line)
    : [];
  const mnemonic = parts[0]?.text.split(" ")[0].toLowerCase();
  const plain =
    parts.length === 0 || (parts.length === 1 && tokens.some(({ text }) => text.toLowerCase() === mnemonic));
  if (plain) return <p class="quiet expansion">{summary}</p>;
  const first = Math.max(
    0,
    Math.min(parts.findIndex((each) => each.address === address) - 1, parts.length - SHOWN_PARTS),
  );
  return (
    <p class="quiet expansion">
      This line is{first > 0 && " …"}
      {parts.slice(first, first + SHOWN_PARTS).map((part) => (
        <code key={part.address} class={part.address === address ? "changed" : undefined}>
          {part.text}
        </code>
      ))}
      {first + SHOWN_PARTS < parts.length && "…"}
    </p>
  );
}
