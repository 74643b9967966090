import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { getOrAdd } from "../../cores/support/collections.ts";
import { listOf } from "../../cores/support/suggest.ts";
import type { Profile } from "../../harness/debug/profile.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import type { FileLine } from "../../harness/program/file-line.ts";
import { codeOfLine, firstLineOf, isCompiled } from "../../harness/program/line-code.ts";
import { EditorPane } from "../editor/editor-pane.tsx";
import { Button } from "../ui/button.tsx";
import { Disassembly } from "./disassembly.tsx";
import type { Workspace } from "./workspace.ts";

const NAMED_FILES = 5;

/**
 * The editor, and below it the disassembly when it is asked for or the program is somewhere that has no source.
 * A compiled program always has its disassembly, beside the source.
 */
export function CodePanel({ workspace }: { workspace: Workspace }): JSX.Element {
  const { edits, disassembling } = workspace;
  const live = workspace.readyMachine;
  const version = live?.version.value;
  const emulator = live?.emulator;
  const still = !!live && !live.blurred;
  // Only a new version moves the mark: in between, a search may have the machine at some other moment.
  const here = useMemo(() => (emulator && still ? whereabouts(emulator) : undefined), [emulator, version, still]);
  const profile = useMemo(
    () => live?.debug.profile && countsOf(live.debug.profile),
    [live?.debug.profile, version, workspace.instruments.chosen.value],
  );
  const breakpoints = useMemo(
    () =>
      workspace.breakpoints.value.flatMap((each) =>
        "line" in each && each.file ? { file: each.file, line: each.line } : [],
      ),
    [workspace.breakpoints.value],
  );

  const hasCpu = !!emulator?.machine.cpu;
  const hasSource = Object.keys(emulator?.program.sources ?? {}).length > 0;
  const compiled = !!emulator && isCompiled(emulator);
  // A compiled program knows its sources' names and lines even if it came without them.
  const sources = compiled ? Object.keys(emulator.program.sources) : [];
  const atHand = sources.filter((file) => emulator?.job.files.has(file));
  const lacking = sources.filter((file) => !atHand.includes(file));
  const [picked, setPicked] = useState<{ address: number }>();
  const onCursor = (place: FileLine): void => {
    workspace.cursor = place;
    const address = compiled ? codeOfLine(emulator.program, place)[0]?.address : undefined;
    if (address !== undefined) setPicked({ address });
  };
  // Start-up code has no source, and the program's own file is no text.
  useLayoutEffect(() => {
    const first = compiled && !here?.line && firstLineOf(emulator.program);
    if (first) workspace.showLine(first);
  }, [emulator]);

  const disassembly = live && hasCpu && (
    <Disassembly key={emulator} workspace={workspace} live={live} besideSource={compiled} picked={picked} />
  );
  const below = hasSource && hasCpu && (compiled || disassembling.value || !!here?.lost);
  return (
    <section class={`panel dbg-code${compiled ? " side-by-side" : ""}`} aria-label="Code">
      <div class="dbg-editor">
        <EditorPane
          edits={edits}
          currentLine={here?.line}
          faultLine={here?.faulted ? here.line : undefined}
          breakpoints={breakpoints}
          onToggleBreakpoint={
            emulator && !hasCpu && !emulator.machine.lines ? undefined : (place) => workspace.toggleBreakpoint(place)
          }
          onEdit={(file, edit) => workspace.followEdit(file, edit)}
          profile={profile}
          onCursor={onCursor}
          compiled={compiled}
          tabs={atHand.length > 0 ? atHand : undefined}
          reveal={workspace.reveal.value}
          onBuild={() => workspace.restart()}
        >
          {lacking.length > 0 ? <LackingSource files={lacking} /> : hasSource ? undefined : disassembly}
        </EditorPane>
      </div>
      {hasSource && hasCpu && !compiled && (
        <Button
          label="Disassembly"
          class="dbg-drawer"
          aria-expanded={below}
          onClick={() => (disassembling.value = !disassembling.value)}
        />
      )}
      {below && disassembly}
    </section>
  );
}

function LackingSource({ files }: { files: readonly string[] }): JSX.Element {
  const named = files.length > NAMED_FILES ? [...files.slice(0, NAMED_FILES), "the others"] : files;
  return (
    <p class="editor-blank quiet">
      This program came without its source. To see it here, drop {listOf(named, "and")} on this page.
    </p>
  );
}

function whereabouts({ fault, machine: { cpu, lines }, source, status }: Emulator): {
  line?: FileLine;
  faulted: boolean;
  lost: boolean;
} {
  const place = fault ?? (cpu && status !== "exited" ? source.spanAt(cpu.pc) : lines?.lineAt(lines.pc));
  const line =
    place?.file !== undefined && place.line !== undefined ? { file: place.file, line: place.line } : undefined;
  const lost = !line && status !== "exited" && cpu?.pc !== cpu?.architecture.convention.returnAddress;
  return { line, faulted: !!fault, lost };
}

function countsOf(profile: Profile): Map<string, Map<number, number>> {
  const files = new Map<string, Map<number, number>>();
  for (const { file, line, count } of profile.lines()) getOrAdd(files, file, () => new Map()).set(line, count);
  return files;
}
