import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { hex, unsigned } from "../../cores/support/numerals.ts";
import { type Breakpoint, triggerFor } from "../../harness/debug/breakpoints.ts";
import { parseBreakpoint } from "../../harness/debug/parse-breakpoint.ts";
import { messageOf } from "../../harness/errors.ts";
import { describeBreakpoint } from "../panels/formats.ts";
import { IconButton } from "../ui/icon.tsx";
import { Panel, type PanelProps, Prompt, Scroller, useChanges } from "./parts.tsx";
import type { Session } from "./session.ts";

interface WatchValue {
  text: string;
  failed?: boolean;
}

/** The most of a running machine's time that watches may take. In a guest's own language one can be slow. */
const WATCH_SHARE = 0.1;

export function WatchPanel({ workspace, session }: PanelProps): JSX.Element {
  const changed = useChanges(session);
  const { watches } = workspace;
  const cache = useRef({ dueAt: 0, values: new Map<string, WatchValue>() });
  const start = performance.now();
  const due = !session.running || start > cache.current.dueAt;
  const values = new Map(
    watches.value.map((text) => [text, (!due && cache.current.values.get(text)) || valueOfWatch(text, session)]),
  );
  cache.current = { values, dueAt: due ? start + (performance.now() - start) / WATCH_SHARE : cache.current.dueAt };
  const example = session.emulator.machine.cpu ? "Watch: [score] + 1" : "Watch an expression";
  return (
    <Panel
      area="watches"
      title="Watches"
      tools={<Prompt label="Add a watch" placeholder={example} onEnter={(text) => workspace.watch(text)} />}
    >
      <Scroller>
        <ul class="dbg-list">
          {Array.from(values, ([expression, { text, failed }]) => (
            <li key={expression}>
              <code class="quiet">{expression}</code>
              <code class={`dbg-value ${failed ? "bad" : (changed(expression, text) ?? "")}`} title={text}>
                {text}
              </code>
              <IconButton
                shape="close"
                label={`Stop watching ${expression}`}
                onClick={() => (watches.value = watches.value.filter((each) => each !== expression))}
              />
            </li>
          ))}
        </ul>
      </Scroller>
    </Panel>
  );
}

function valueOfWatch(expression: string, { debug, emulator }: Session): WatchValue {
  try {
    const value = debug.evaluate(expression);
    if (typeof value === "string") return { text: value };
    const { wordUnits, unitBits } = emulator.cpu.architecture;
    return { text: `${value | 0} (${hex(value < 0 ? unsigned(value, wordUnits * unitBits) : value)})` };
  } catch (error) {
    return { text: messageOf(error).replace(/^in `.*?`: /, ""), failed: true };
  }
}

export function BreakpointsPanel({ workspace, session }: PanelProps): JSX.Element {
  const [breakpoints, disabled] = [workspace.breakpoints.value, workspace.disabled.value];
  const { main } = workspace.project.draft.value;
  const add = (text: string): void => {
    const breakpoint = parseBreakpoint(text, main);
    triggerFor(breakpoint, session.emulator);
    // A line has one mark in the margin, so a condition typed for it takes the place of what was there.
    const sameLine = (each: Breakpoint): boolean =>
      "line" in each && "line" in breakpoint && each.line === breakpoint.line && each.file === breakpoint.file;
    workspace.setBreakpoints([...breakpoints.filter((each) => !sameLine(each)), breakpoint]);
  };
  const toggle = (breakpoint: Breakpoint): void =>
    workspace.setBreakpoints(
      breakpoints,
      new Set(breakpoints.filter((each) => disabled.has(each) !== (each === breakpoint))),
    );
  return (
    <Panel
      area="breakpoints"
      title="Breakpoints"
      tools={<Prompt label="Add a breakpoint" placeholder="42 if a > 9" onEnter={add} />}
    >
      <Scroller>
        <ul class="dbg-list">
          {breakpoints.map((breakpoint) => {
            const name = describeBreakpoint(breakpoint, main);
            const problem = workspace.unusable.value.get(breakpoint);
            return (
              <li key={breakpoint} class={session.pause.value?.breakpoint === breakpoint ? "changed" : undefined}>
                <input
                  type="checkbox"
                  aria-label={`Stop: ${name}`}
                  checked={!disabled.has(breakpoint)}
                  onChange={() => toggle(breakpoint)}
                />
                <code class={`spacer${problem ? " bad" : ""}`} title={problem ?? name}>
                  {"line" in breakpoint && !problem ? (
                    <button
                      type="button"
                      class="dbg-link"
                      onClick={() => workspace.showLine({ file: main, ...breakpoint })}
                    >
                      {name}
                    </button>
                  ) : (
                    `${name}${problem ? `: ${problem}` : ""}`
                  )}
                </code>
                <IconButton
                  shape="close"
                  label={`Remove breakpoint: ${name}`}
                  onClick={() => workspace.setBreakpoints(breakpoints.filter((each) => each !== breakpoint))}
                />
              </li>
            );
          })}
        </ul>
      </Scroller>
    </Panel>
  );
}
