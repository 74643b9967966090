import type { JSX } from "preact";
import { plural } from "../../cores/support/numerals.ts";
import { Stack } from "../panels/stack.tsx";
import { CodeLink, Panel, type PanelProps, Scroller, useChanges } from "./parts.tsx";

const SHOWN_CALLS = 40;

/** Innermost first: each routine, and the line that it has got to. */
export function CallList(props: PanelProps): JSX.Element {
  useChanges(props.live);
  const { cpu, source, fault } = props.live.emulator;
  const frames = cpu.calls.frames().slice(0, SHOWN_CALLS);
  const places = [fault?.address ?? cpu.pc, ...frames.map(({ site }) => site)];
  const hidden = cpu.calls.depth - frames.length;
  const outermost = hidden > 0 ? plural(hidden, "more call") : "(top level)";
  const nameAt = (level: number): string => (frames[level] ? source.describe(frames[level].target) : outermost);
  return (
    <ol class="dbg-calls-list">
      {places.map((address, level) => (
        <li key={level}>
          <span title={nameAt(level)}>{nameAt(level)}</span>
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

export function StackPanel({ workspace, live }: PanelProps): JSX.Element {
  const { emulator } = live;
  return (
    <Panel area="stack" title="Stack">
      <Scroller>
        <Stack
          emulator={emulator}
          version={live.version.value}
          format={workspace.format.value}
          onPick={(address, anchor) =>
            workspace.questions.ask({ address, size: emulator.cpu.architecture.wordUnits }, anchor)
          }
        />
      </Scroller>
    </Panel>
  );
}
