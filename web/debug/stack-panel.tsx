import type { JSX } from "preact";
import { readNumber } from "../../harness/emulator/expression.ts";
import { count, formatValue } from "./formats.ts";
import { CodeLink, Panel, type PanelProps, Scroller, useChanges } from "./parts.tsx";

const SHOWN_CALLS = 40;
const SHOWN_WORDS = 24;

/** Innermost first: each routine, and the line that it has got to. */
export function CallList(props: PanelProps): JSX.Element {
  useChanges(props.session);
  const { cpu, source, fault } = props.session.emulator;
  const frames = cpu.calls.frames().slice(0, SHOWN_CALLS);
  const places = [fault?.address ?? cpu.pc, ...frames.map(({ site }) => site)];
  const hidden = cpu.calls.depth - frames.length;
  return (
    <ol class="dbg-calls-list">
      {places.map((address, level) => (
        <li key={level}>
          <span>
            {frames[level]
              ? source.describe(frames[level].target)
              : hidden > 0
                ? count(hidden, "more call")
                : "(top level)"}
          </span>
          <CodeLink {...props} address={address} />
        </li>
      ))}
    </ol>
  );
}

export function CallsPanel(props: PanelProps): JSX.Element {
  return (
    <Panel area="calls" title="Calls">
      <Scroller>
        <CallList {...props} />
      </Scroller>
    </Panel>
  );
}

export function StackPanel({ workspace, session }: PanelProps): JSX.Element {
  const changed = useChanges(session);
  const { emulator } = session;
  const { cpu, source } = emulator;
  const { convention, wordUnits, unitBits, addressBits } = cpu.architecture;
  const top = cpu.register(convention.stackPointer);
  // A stack that begins at the end of memory is empty while its pointer is 0.
  const depth = top === 0 ? 0 : Math.min(SHOWN_WORDS, Math.floor((2 ** addressBits - top) / wordUnits));
  const returns = new Set(cpu.calls.frames().map(({ returnTo }) => returnTo));
  return (
    <Panel area="stack" title="Stack">
      <Scroller>
        {depth === 0 && <p class="quiet">Empty</p>}
        {Array.from({ length: depth }, (_, index) => {
          const address = top + index * wordUnits;
          const value = readNumber(emulator, address, wordUnits);
          return (
            <button
              key={index}
              type="button"
              class="dbg-word"
              title={source.describe(address)}
              onClick={({ currentTarget }) =>
                session.ask({ address, size: wordUnits }, currentTarget.getBoundingClientRect())
              }
            >
              <span class="quiet">+{index * wordUnits}</span>
              <span class={changed(address, value) ?? (value === 0 ? "zero" : undefined)}>
                {formatValue(value, wordUnits * unitBits, workspace.format.value)}
              </span>
              {returns.has(value) && <span class="quiet">{source.describe(value)}</span>}
            </button>
          );
        })}
      </Scroller>
    </Panel>
  );
}
