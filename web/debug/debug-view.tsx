import "./debug.css";
import "./panels.css";
import "./code.css";
import "./state.css";
import "./cards.css";
import "./stage.css";
import "./compiled.css";
import { effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { isCompiled } from "../../harness/program/line-code.ts";
import { onTick } from "../machine/clock.ts";
import { Findings } from "../panels/findings.tsx";
import { currentId, entries, findEntry } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { notePlace, type Route, route } from "../shell/route.ts";
import { notify } from "../ui/notices.tsx";
import { AdviceBanner, BlankScreenBanner, FaultBanner, ScenarioBanner, WarningBanner } from "./banners.tsx";
import { CodePanel } from "./code-panel.tsx";
import { commandFor } from "./commands.ts";
import { InsidePanel } from "./inside-panel.tsx";
import { InstructionPanel } from "./instruction-panel.tsx";
import { Console, DevicesPanel } from "./io-panels.tsx";
import { MemoryPanel } from "./memory-panel.tsx";
import { outputsOf } from "./outputs.ts";
import { type PanelProps, useChanges } from "./parts.tsx";
import { QuestionCard } from "./question-card.tsx";
import { RegistersPanel } from "./registers-panel.tsx";
import { ScreenPanel } from "./screen-panel.tsx";
import { Splitter } from "./splitter.tsx";
import { CallsPanel, StackPanel } from "./stack-panel.tsx";
import { TimelineBar } from "./timeline-bar.tsx";
import { Toolbar } from "./toolbar.tsx";
import { VariablesPanel } from "./variables-panel.tsx";
import { BreakpointsPanel, WatchPanel } from "./watch-panel.tsx";
import { hasWorkspace, type Workspace, workspaceOf } from "./workspace.ts";

export function DebugView(): JSX.Element | null {
  const [workspace, setWorkspace] = useState<Workspace | undefined>(undefined);
  useLayoutEffect(() => {
    let followed: Route | undefined;
    return effect(() => {
      const [link, bench] = [route.value, entries.value];
      if (link.view === "debug") untracked(() => setWorkspace(follow(link, link !== followed, bench)));
      followed = link;
    });
  }, []);
  return workspace ? <DebugLayout key={workspace} workspace={workspace} /> : null;
}

/** What the menu comes back to, unless another view has chosen another entry since. */
let last: { id: string; currentId: string } | undefined;

/** The workspace that a link names. Its run goes on, unless the program is new, or the link is and says where to open. */
function follow({ params }: Route, fresh: boolean, bench: readonly Entry[]): Workspace | undefined {
  const id = params.get("entry") ?? (last?.currentId === currentId.value ? last.id : currentId.value);
  const entry = findEntry(id);
  if (!entry) return undefined;
  const first = !hasWorkspace(entry);
  const workspace = workspaceOf(entry);
  if (bench.includes(entry)) currentId.value = entry.id;
  last = { id: entry.id, currentId: currentId.value };
  if (fresh && entry.id !== id) notify(`“${id}” is not in this browser, so Debug shows ${entry.title}.`);

  const asked = fresh && entry.id === id ? params : new URLSearchParams();
  const scenario = asked.get("scenario") ?? undefined;
  const cycle = /^\d{1,15}$/.test(asked.get("cycle") ?? "") ? Number(asked.get("cycle")) : undefined;
  const leavesScenario = asked.has("entry") && workspace.scenario.value !== undefined;
  if (first || scenario !== undefined || cycle !== undefined || leavesScenario)
    workspace.open(entry, { scenario, cycle });
  else if (entry !== workspace.entry.value) {
    const same = entry.path === workspace.entry.value.path && !entry.past;
    workspace.open(entry, { scenario: same ? workspace.scenario.value?.name : undefined });
  }
  if (!params.has("entry")) notePlace({ entry: entry.id, scenario: workspace.scenario.value?.name ?? "" });
  return workspace;
}

function DebugLayout({ workspace }: { workspace: Workspace }): JSX.Element {
  const live = workspace.readyMachine;
  const error = workspace.live.state.value === "failed" ? workspace.live.error.value : undefined;
  const progress = workspace.live.progress.value;
  useEffect(() => live && onTick((elapsed, deadline) => live.tick(elapsed, deadline)), [live]);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const command = commandFor(event);
      if (!command || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      event.stopPropagation();
      command.run(workspace);
    };
    // Before the editor, whose own uses for these keys matter less.
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [workspace]);

  const props = live && { workspace, live };
  const cpu = live?.emulator.machine.cpu;
  const compiled = !!live && isCompiled(live.emulator);
  return (
    <div class={`debug${live && !cpu ? " plain" : ""}${compiled ? " compiled" : ""}${live?.blurred ? " running" : ""}`}>
      <div class="dbg-toolbar">
        <Toolbar workspace={workspace} />
      </div>
      {props ? (
        <TimelineBar {...props} />
      ) : (
        <div class="panel dbg-timeline">
          {error !== undefined && (
            <p class="dbg-status">
              <i class="dbg-lamp wrong" />
              The program cannot start
            </p>
          )}
        </div>
      )}
      <div key="left" class="dbg-left">
        <ScenarioBanner workspace={workspace} />
        {props && <FaultBanner {...props} />}
        {props && <WarningBanner {...props} />}
        {props && <BlankScreenBanner {...props} />}
        {live && <Findings live={live} checks={workspace.checks} class="dbg-banner" />}
        <AdviceBanner workspace={workspace} />
        <CodePanel workspace={workspace} />
        {props && cpu && <InstructionPanel {...props} />}
        <Splitter usual={compiled ? 58 : 41} />
      </div>
      {props ? (
        <MachinePanels key={live.emulator} {...props} />
      ) : (
        <section class="panel dbg-absent" aria-label="The machine">
          {error === undefined ? (
            <p class="quiet">
              {progress === undefined
                ? "Starting…"
                : `Replaying the run: ${Math.floor(progress * 100)}%. Press Restart to cancel.`}
            </p>
          ) : (
            <pre role="alert">{error}</pre>
          )}
        </section>
      )}
    </div>
  );
}

function MachinePanels(props: PanelProps): JSX.Element {
  const { cpu, lines, devices, evaluate } = props.live.emulator.machine;
  const modelled = props.workspace.instruments.models.kind.value !== undefined;
  return (
    <div class={modelled ? "dbg-right modelled" : "dbg-right"}>
      <Stage {...props} />
      {cpu && modelled && <InsidePanel {...props} />}
      {cpu && !modelled && (
        <>
          <MemoryPanel {...props} />
          {props.live.emulator.program.debugInfo ? <VariablesPanel {...props} /> : <CallsPanel {...props} />}
          <StackPanel {...props} />
        </>
      )}
      <div class="dbg-side">
        {cpu && <RegistersPanel {...props} />}
        {(cpu || evaluate) && <WatchPanel {...props} />}
        {(cpu || lines) && <BreakpointsPanel {...props} />}
        {devices && <DevicesPanel {...props} />}
      </div>
      <QuestionCard {...props} />
    </div>
  );
}

/** The screen and the console. An unused screen stays as a strip, since a click on it gives the program the keys. */
function Stage(props: PanelProps): JSX.Element {
  useChanges(props.live);
  const outputs = outputsOf(props.live);
  return (
    <div class="dbg-stage" data-outputs={outputs}>
      <ScreenPanel {...props} />
      {outputs !== "screen" && <Console {...props} />}
    </div>
  );
}
