import "./live-machine.css";
import { Fragment, type JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { RegisterInfo } from "../../cores/architecture.ts";
import { explainFault } from "../../harness/emulator/fault-report.ts";
import { findRegister } from "../../harness/emulator/names.ts";
import { registersInUse } from "../../harness/emulator/registers-in-use.ts";
import type { Study } from "../../harness/lessons/study.ts";
import { CodeEditor } from "../editor/code-editor.tsx";
import { ConsolePanel } from "../machine/console-panel.tsx";
import { CachePanel } from "../panels/cache-panel.tsx";
import { MemoryStrip } from "../panels/memory-strip.tsx";
import { NextInstruction } from "../panels/next-instruction.tsx";
import { PipelinePanel } from "../panels/pipeline-panel.tsx";
import { Registers } from "../panels/registers.tsx";
import { Stack } from "../panels/stack.tsx";
import type { Desk } from "./desk.ts";
import { LiveScreen } from "./live-screen.tsx";
import { Transport } from "./transport.tsx";

interface MachineProps {
  desk: Desk;
  label: string;
}

/** Those that the lesson names, or else those that the source does. */
function registersToShow({ view }: Desk, { emulator }: Study): RegisterInfo[] {
  const { architecture } = emulator.cpu;
  return view.registers?.flatMap((name) => findRegister(architecture, name) ?? []) ?? registersInUse(emulator);
}

/** Source, buttons, and whichever views of the machine the desk asks for. */
export function LiveMachine({ desk, label }: MachineProps): JSX.Element {
  useEffect(() => () => desk.stop(), [desk]);
  const [study, moves, error] = [desk.study.value, desk.moves.value, desk.error.value];
  const { show = [], memory, pipeline, cache } = desk.view;
  const registers = useMemo(() => (study ? registersToShow(desk, study) : []), [desk, study]);
  const source = <Source desk={desk} moves={moves} label={label} />;
  const registerList = study && registers.length > 0 && (
    <Registers
      key={study}
      emulator={study.emulator}
      version={moves}
      registers={registers}
      read={(name) => study.register(name)}
      explained={!study.trace && !study.watcher}
    />
  );
  const screen = study && show.includes("screen") && (
    <LiveScreen
      study={study}
      controls={desk.spec.controls}
      instant={!desk.running.value || desk.speed.value !== "full"}
    />
  );
  const others = study && (
    <Fragment key={study.emulator}>
      {show.includes("stack") && <Stack emulator={study.emulator} version={moves} base={study.stackBase} />}
      {memory && <MemoryStrip emulator={study.emulator} version={moves} {...memory} />}
    </Fragment>
  );
  const waiting = study?.emulator.status === "input";
  const problem = error ?? (study?.finished && study.emulator.fault ? explainFault(study.emulator) : undefined);
  const beside = (
    <div class="beside-model">
      {source}
      {registerList}
    </div>
  );
  return (
    <section class="live-machine panel" aria-label={label}>
      <Transport desk={desk} moves={moves} />
      {study?.trace ? (
        <PipelinePanel
          study={study}
          trace={study.trace}
          onChange={(settings) => desk.configure({ pipeline: settings })}
        >
          {beside}
        </PipelinePanel>
      ) : study?.watcher ? (
        <CachePanel
          emulator={study.emulator}
          cache={study.watcher.cache}
          onChange={(settings) => desk.configure({ cache: settings })}
        >
          {beside}
        </CachePanel>
      ) : (
        <div class="source-and-state">
          {source}
          <div class="state">
            {screen}
            {registerList}
            {others}
          </div>
        </div>
      )}
      {study && study.unseen > 0 && (
        <p class="quiet">
          These figures leave out the first {study.unseen.toLocaleString("en")} instructions. Reset to count them.
        </p>
      )}
      {problem !== undefined && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        <pre class="problem" role="status" tabIndex={0}>
          {problem}
        </pre>
      )}
      {study && show.includes("fields") && (
        <section class="next" aria-label="Next instruction">
          {study.ended ? (
            <p class="quiet">There is no next instruction.</p>
          ) : (
            <NextInstruction emulator={study.emulator} version={moves}>
              <span class="quiet">runs next</span>
            </NextInstruction>
          )}
        </section>
      )}
      {(pipeline || cache) && (
        <div class="state after-model">
          {screen}
          {others}
        </div>
      )}
      {study && (show.includes("console") || waiting || study.emulator.console !== "") && (
        <div class="learn-console">
          <ConsolePanel
            text={study.emulator.console}
            waiting={waiting}
            onInput={(text) => desk.act((each) => each.emulator.input(text))}
          />
        </div>
      )}
    </section>
  );
}

function Source({ desk, label }: { desk: Desk; moves: number; label: string }): JSX.Element {
  const job = useMemo(() => desk.jobWith(desk.text.value), [desk, desk.text.value]);
  if (desk.original === undefined) return <p class="learn-source quiet">{desk.fileName} has no source to show.</p>;
  const study = desk.error.value === undefined ? desk.study.value : undefined;
  const lineAt = (address: number | undefined): number | undefined => {
    const span = address === undefined ? undefined : study?.emulator.source.spanAt(address);
    return span?.file === desk.fileName ? span.line : undefined;
  };
  const racing = desk.running.value && desk.speed.value === "full";
  const lines = desk.breakpoints.value;
  return (
    <div class="learn-source">
      <CodeEditor
        job={job}
        label={`Source: ${label}`}
        text={desk.text.value}
        listing={desk.view.show?.includes("listing")}
        currentLine={racing || study?.finished ? undefined : lineAt(study?.register("pc"))}
        faultLine={study?.finished ? lineAt(study.emulator.fault?.address) : undefined}
        breakpoints={lines}
        onToggleBreakpoint={(line) =>
          desk.setBreakpoints(lines.includes(line) ? lines.filter((each) => each !== line) : [...lines, line])
        }
        onBreakpointsMoved={(moved) => desk.setBreakpoints(moved)}
        onChange={(text) => desk.edit(text)}
        onRun={() => desk.run()}
      />
    </div>
  );
}
