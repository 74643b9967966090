import type { JSX } from "preact";
import type { Instruction } from "../../cores/architecture.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { count, formatAddress } from "./formats.ts";
import { type PanelProps, useChanges } from "./parts.tsx";

const COLOURS = 6;
const SHOWN_PARTS = 4;
const MOST_PARTS = 500;

export function decodeAt({ cpu, source }: Emulator, address: number): Instruction {
  return cpu.architecture.decode(
    (each) => cpu.peek(each),
    address,
    (each) => source.labelAt(each),
  );
}

/** The instruction that runs next, taken apart. */
export function InstructionPanel({ session }: PanelProps): JSX.Element {
  useChanges(session);
  const { emulator } = session;
  const { cpu, fault, status } = emulator;
  const address = fault?.address ?? cpu.pc;
  const { last, next } = session.costs.value;
  const { blurred } = session;
  const outside =
    status === "exited"
      ? "The program has ended."
      : address === cpu.architecture.convention.returnAddress && !emulator.source.spanAt(address)
        ? "The procedure has returned to the test that called it. Step back to go into it."
        : undefined;
  if (blurred || outside) {
    return (
      <section class="panel dbg-instruction idle" aria-label="Next instruction">
        <p class="quiet">{blurred ? "Pause to see the next instruction taken apart." : outside}</p>
      </section>
    );
  }
  const { text, summary, fields } = decodeAt(emulator, address);
  const sentence = fault ? summary : cpu.explain();
  return (
    <section class="panel dbg-instruction" aria-label="Next instruction">
      <header>
        <code class="quiet">{formatAddress(address, emulator)}</code>
        <code class="dbg-mnemonic" title={summary}>
          {text}
        </code>
        <span class="spacer" />
        <span class="quiet" title="With any time that the hardware holds it up">
          {next && <b>{count(next.cycles, "cycle")}</b>}
          {last && `${next ? " · " : ""}the last took ${last.cycles.toLocaleString("en")}`}
        </span>
      </header>
      <div class="dbg-fields">
        {fields.map(({ name, bits, meaning }, index) => (
          <div key={index} class={`dbg-field dbg-field-${index % COLOURS}`} title={`${name}: ${meaning}`}>
            <code class="dbg-bits">{bits}</code>
            <span class="dbg-meaning">
              <b>{name}</b> {meaning}
            </span>
          </div>
        ))}
      </div>
      <p class="dbg-sentence" title={sentence}>
        {sentence}
      </p>
      <Expansion emulator={emulator} address={address} summary={fault ? "" : summary} />
    </section>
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
  if (plain) return <p class="quiet dbg-expansion">{summary}</p>;
  const first = Math.max(
    0,
    Math.min(parts.findIndex((each) => each.address === address) - 1, parts.length - SHOWN_PARTS),
  );
  return (
    <p class="quiet dbg-expansion">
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
