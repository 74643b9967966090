import type { ComponentChildren, JSX } from "preact";
import type { Instruction } from "../../cores/architecture.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { BitFields } from "./bit-fields.tsx";
import { formatAddress } from "./formats.ts";
import type { ReadoutProps } from "./readout.tsx";

const SHOWN_PARTS = 4;
const MOST_PARTS = 500;

export function decodeAt({ cpu, source }: Emulator, address: number): Instruction {
  return cpu.architecture.decode(
    (each) => cpu.peek(each),
    address,
    (each) => source.labelAt(each),
  );
}

/** The instruction that runs next, or that faulted, taken apart. The children go at the end of its heading. */
export function NextInstruction({ emulator, children }: ReadoutProps & { children?: ComponentChildren }): JSX.Element {
  const { cpu, fault } = emulator;
  const address = fault?.address ?? cpu.pc;
  const { text, summary, fields } = decodeAt(emulator, address);
  const sentence = fault ? summary : cpu.explain();
  return (
    <div class="next-instruction">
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
  const parts: Instruction[] = [];
  for (
    let at = span?.address ?? 0;
    span?.kind === "code" && at < span.address + span.size && parts.length < MOST_PARTS;
  ) {
    parts.push(decodeAt(emulator, at));
    at += parts[parts.length - 1].size;
  }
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
