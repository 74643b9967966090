import "./lesson-machine.css";
import { Fragment, type JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { explainFault } from "../../harness/emulator/fault-report.ts";
import { findRegister } from "../../harness/emulator/names.ts";
import { registersInUse } from "../../harness/emulator/registers-in-use.ts";
import { mainName } from "../../harness/program/job.ts";
import { isCompiled } from "../../harness/program/line-code.ts";
import { CodeEditor } from "../editor/code-editor.tsx";
import { onTick } from "../machine/clock.ts";
import { KeyPad } from "../machine/key-pad.tsx";
import { LiveConsole, LiveScreen } from "../machine/live-parts.tsx";
import { Findings } from "../panels/findings.tsx";
import { MemoryStrip } from "../panels/memory-strip.tsx";
import { ModelPanel } from "../panels/model-panel.tsx";
import { NextInstruction } from "../panels/next-instruction.tsx";
import { Registers } from "../panels/registers.tsx";
import { Stack } from "../panels/stack.tsx";
import { LineInstructions } from "./line-instructions.tsx";
import type { StudiedProgram } from "./studied-program.ts";
import { Transport } from "./transport.tsx";

interface MachineProps {
  program: StudiedProgram;
  label: string;
}

/** A wider picture needs a larger box to be shown at twice its size. */
const SMALL_DISPLAY = 200;

/** Source, buttons, and whichever views of the machine the lesson asks for. */
export function LessonMachine({ program, label }: MachineProps): JSX.Element {
  const { live, models, view } = program;
  // A page of several machines is read, not listened to.
  useEffect(() => onTick((elapsedMs, deadline) => live.tick(elapsedMs, deadline, false)), [live]);
  useEffect(() => () => program.close(), [program]);
  const [emulator, version] = [live.hasRun ? live.emulator : undefined, live.version.value];
  const { show = [], memory } = view;
  const modelled = (models.trace ?? models.watcher) !== undefined;
  // Those that the lesson names, or else those that the source does.
  const registers = useMemo(
    () =>
      emulator &&
      (view.registers?.flatMap((name) => findRegister(emulator.cpu.architecture, name) ?? []) ??
        registersInUse(emulator)),
    [view, emulator],
  );
  const source = <Source program={program} version={version} label={label} />;
  const registerList = emulator && !!registers?.length && (
    <Registers
      key={emulator}
      emulator={emulator}
      version={version}
      registers={registers}
      read={(name) => models.register(name)}
      explained={!modelled}
    />
  );
  const screen = emulator && show.includes("screen") && (
    <div>
      <LiveScreen
        live={live}
        label="Screen"
        class={emulator.machine.display.width > SMALL_DISPLAY ? "learn-screen large" : "learn-screen"}
        takesKeys
        instant={!live.blurred}
      />
      <KeyPad controls={live.controls} targetsFor={(pcKey) => live.targetsFor(pcKey)} />
    </div>
  );
  const others = emulator && (
    <Fragment key={emulator}>
      {show.includes("stack") && <Stack emulator={emulator} version={version} base={program.stackBase} />}
      {memory && <MemoryStrip emulator={emulator} version={version} {...memory} />}
    </Fragment>
  );
  const problem = live.error.value ?? (emulator?.fault && models.finished ? explainFault(emulator) : undefined);
  return (
    <section class="lesson-machine panel rows" aria-label={label}>
      <Transport program={program} version={version} />
      {modelled ? (
        <ModelPanel live={live} models={models}>
          <div class="beside-model rows">
            {source}
            {registerList}
          </div>
        </ModelPanel>
      ) : (
        <div class="source-and-state">
          {source}
          <div class="state rows">
            {screen}
            {emulator && isCompiled(emulator) && <LineInstructions emulator={emulator} version={version} />}
            {registerList}
            {others}
          </div>
        </div>
      )}
      {program.typing.edited.value && <Findings live={live} checks={program.checks} earliest={models.origin.cycles} />}
      {problem !== undefined && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        <pre class="problem" role="status" tabIndex={0}>
          {problem}
        </pre>
      )}
      {emulator && show.includes("fields") && (
        <section class="next" aria-label="Next instruction">
          {live.ended ? (
            <p class="quiet">There is no next instruction.</p>
          ) : (
            <NextInstruction emulator={emulator} version={version}>
              <span class="quiet">runs next</span>
            </NextInstruction>
          )}
        </section>
      )}
      {modelled && (
        <div class="state after-model rows">
          {screen}
          {others}
        </div>
      )}
      {emulator && <LiveConsole live={live} class="learn-console" always={show.includes("console")} />}
    </section>
  );
}

function Source({ program, label }: MachineProps & { version: number }): JSX.Element {
  const { live, models } = program;
  const [job, text, lines] = [program.typing.typed.value, program.text.value, program.breakpoints.value];
  const name = program.file.value;
  if (text === undefined) return <p class="learn-source quiet">{name} has no source to show.</p>;
  const emulator = live.hasRun && live.error.value === undefined ? live.emulator : undefined;
  const lineAt = (address: number | undefined): number | undefined => {
    const span = address === undefined ? undefined : emulator?.source.spanAt(address);
    return span?.file === name ? span.line : undefined;
  };
  const finished = emulator && models.finished;
  const next = emulator && models.register(emulator.cpu.architecture.programCounter);
  return (
    <div class="learn-source">
      <CodeEditor
        job={job}
        label={`Source: ${label}`}
        name={name}
        compiled={name !== mainName(job)}
        text={text}
        listing={program.view.show?.includes("listing")}
        currentLine={live.blurred || finished ? undefined : lineAt(next)}
        faultLine={finished ? lineAt(emulator.fault?.address) : undefined}
        breakpoints={lines}
        onToggleBreakpoint={(line) =>
          program.setBreakpoints(lines.includes(line) ? lines.filter((each) => each !== line) : [...lines, line])
        }
        onEdit={(edit) => program.followEdit(edit)}
        onChange={(typed) => program.edit(typed)}
        onRun={() => program.run()}
      />
    </div>
  );
}
