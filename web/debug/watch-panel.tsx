import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { hex, unsigned } from "../../cores/support/numerals.ts";
import { type Breakpoint, triggerFor } from "../../harness/debug/breakpoints.ts";
import { parseBreakpoint } from "../../harness/debug/parse-breakpoint.ts";
import { messageOf } from "../../harness/errors.ts";
import { mainName } from "../../harness/program/job.ts";
import { Cancelled, finishInTurns, type Slices } from "../../harness/slices.ts";
import type { LiveMachine } from "../machine/live-machine.ts";
import { describeBreakpoint } from "../panels/formats.ts";
import { IconButton } from "../ui/button.tsx";
import { LineLink, Panel, type PanelProps, Prompt, Scroller, useChanges } from "./parts.tsx";

interface WatchValue {
  text: string;
  look?: "bad" | "quiet";
}

const WORKING: WatchValue = { text: "Working…", look: "quiet" };
const GAVE_UP: WatchValue = { text: "Stopped: it took too long. Does it loop forever or wait for input?", look: "bad" };
/** The most of a running machine's time that a watch may take. In a guest's own language one can be slow. */
const WATCH_SHARE = 0.1;

export function WatchPanel({ workspace, live }: PanelProps): JSX.Element {
  const { watches } = workspace;
  const example = live.emulator.machine.cpu ? "Watch: [score] + 1" : "Watch an expression";
  return (
    <Panel
      area="watches"
      title="Watches"
      tools={<Prompt label="Add a watch" placeholder={example} onEnter={(text) => workspace.watch(text)} />}
    >
      <Scroller>
        <ul class="dbg-list">
          {watches.value.map((expression) => (
            <li key={expression}>
              <code class="quiet">{expression}</code>
              <Watch expression={expression} live={live} />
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

/** It is worked out in slices, which end when the machine stops at another moment or the watch is removed. */
function Watch({ expression, live }: { expression: string; live: LiveMachine }): JSX.Element {
  const changed = useChanges(live);
  const [{ text, look }, setValue] = useState(WORKING);
  const work = useMemo(() => ({ controller: new AbortController(), dueAt: 0 }), [live]);
  useLayoutEffect(() => () => work.controller.abort(), [work]);
  useLayoutEffect(() => {
    const start = performance.now();
    if (live.running && start < work.dueAt) return;
    work.controller.abort();
    Object.assign(work, { controller: new AbortController(), dueAt: Infinity });
    // A stopped machine must not show the value of an earlier moment.
    const onTurn = (): void => setValue((shown) => (live.running ? shown : WORKING));
    finishInTurns(valueOfWatch(expression, live), { signal: work.controller.signal, onTurn }).then(
      (value) => {
        work.dueAt = start + (performance.now() - start) / WATCH_SHARE;
        setValue(value);
      },
      (error) => error instanceof Cancelled || reportError(error),
    );
  }, [work, live.version.value]);
  return (
    <code class={`dbg-value ${look ?? changed(expression, text) ?? ""}`} title={text}>
      {text}
    </code>
  );
}

function* valueOfWatch(expression: string, { debug, emulator }: LiveMachine): Slices<WatchValue> {
  try {
    const { machine } = emulator;
    const value = machine.evaluateInSlices ? yield* machine.evaluateInSlices(expression) : debug.evaluate(expression);
    if (value === undefined) return GAVE_UP;
    if (typeof value === "string") return { text: value };
    const { wordUnits, unitBits } = emulator.cpu.architecture;
    return { text: `${value | 0} (${hex(value < 0 ? unsigned(value, wordUnits * unitBits) : value)})` };
  } catch (error) {
    return { text: messageOf(error).replace(/^in `.*?`: /, ""), look: "bad" };
  }
}

export function BreakpointsPanel({ workspace, live }: PanelProps): JSX.Element {
  const [breakpoints, disabled] = [workspace.breakpoints.value, workspace.disabled.value];
  const job = workspace.edits.typed.value;
  // A compiled program's own file has no lines, so a bare number means a line of its source.
  const sources = Object.keys(live.emulator.program.sources).filter((name) => job.files.has(name));
  const main = sources.includes(mainName(job)) ? mainName(job) : (sources[0] ?? mainName(job));
  const add = (text: string): void => {
    const breakpoint = parseBreakpoint(text, main);
    triggerFor(breakpoint, live.emulator);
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
      tools={
        <Prompt
          label="Add a breakpoint"
          placeholder={live.emulator.machine.cpu ? "42 if a > 9" : "42, or lib.py:7"}
          onEnter={add}
        />
      }
    >
      <Scroller>
        <ul class="dbg-list">
          {breakpoints.map((breakpoint) => {
            const name = describeBreakpoint(breakpoint, main);
            const problem = workspace.unusable.value.get(breakpoint);
            return (
              <li key={breakpoint} class={live.pause.value?.breakpoint === breakpoint ? "changed" : undefined}>
                <input
                  type="checkbox"
                  aria-label={`Stop: ${name}`}
                  checked={!disabled.has(breakpoint)}
                  onChange={() => toggle(breakpoint)}
                />
                <code class={`spacer${problem ? " bad" : ""}`} title={problem ?? name}>
                  {"line" in breakpoint && !problem ? (
                    <LineLink workspace={workspace} place={{ file: main, ...breakpoint }} text={name} />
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
