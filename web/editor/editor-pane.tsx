import "./editor-pane.css";
import type { Transaction } from "@codemirror/state";
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { getOrAdd } from "../../cores/support/collections.ts";
import { textIn } from "../../harness/edits/draft.ts";
import type { FileLine } from "../../harness/program/file-line.ts";
import { pcKeyOf } from "../machine/keyboard.ts";
import { keeperOf } from "../programs/bench.ts";
import type { Edits } from "../programs/edits.ts";
import { shelves } from "../storage.ts";
import { Button } from "../ui/button.tsx";
import { CodeEditor } from "./code-editor.tsx";
import { FileCommands, saveFile } from "./file-commands.tsx";
import { lineMapper } from "./line-mapping.ts";
import type { EditorMemory } from "./props.ts";

interface EditorPaneProps {
  edits: Edits;
  /** The line that runs next, in the program as built. When it changes, it is brought into view, whatever its file. */
  currentLine?: FileLine;
  faultLine?: FileLine;
  /** By the lines of the text as typed. */
  breakpoints: readonly FileLine[];
  /** A click in the margin, or F9. */
  onToggleBreakpoint?(place: FileLine): void;
  /** Each change of a file's text, for a `LineFollower`. */
  onEdit(file: string, edit: Transaction): void;
  /** Counts by file and line of the program as built, shown as bars in the margin. */
  profile?: ReadonlyMap<string, ReadonlyMap<number, number>>;
  onCursor(place: FileLine): void;
  /** Each new object shows that file, with the cursor on that line of the program as built. */
  reveal?: FileLine;
  /** Ctrl+Enter and the Build button. */
  onBuild(): void;
  /** Another tool built the program, so its files are shown but cannot be typed in. */
  compiled?: boolean;
  /** The files that get a tab. Default: all. */
  tabs?: readonly string[];
  /** Shown in the place of the text of a file that has none, such as a tape: its disassembly, say. */
  children?: ComponentChildren;
}

const listing = signal(true);
const memories = new WeakMap<Edits, Map<string, EditorMemory>>();

function memoryOf(edits: Edits, name: string): EditorMemory {
  const byName = getOrAdd(memories, edits, () => new Map());
  return getOrAdd(byName, name, () => ({}));
}

/** A program's files, with their tabs and commands. It fills its parent, which must have a height. */
export function EditorPane(props: EditorPaneProps): JSX.Element {
  const { edits, currentLine, faultLine, onToggleBreakpoint, onBuild } = props;
  const [job, name, entry] = [edits.typed.value, edits.current.value, edits.entry.value];
  const refusal = shelves.programs.refusal(keeperOf(entry).name);
  const root = useRef<HTMLDivElement>(null);
  const [reveal, setReveal] = useState<FileLine>();
  const show = (file: string | undefined): void => {
    if (file !== undefined && edits.typed.peek().files.has(file)) edits.current.value = file;
  };
  const goTo = (place: FileLine): void => {
    show(place.file);
    setReveal({ ...place });
  };
  const visit = (place: FileLine): void => {
    goTo(place);
    requestAnimationFrame(() => root.current?.querySelector<HTMLElement>(".cm-content")?.focus());
  };
  const mapperFor = (file: string): ((line: number) => number) =>
    lineMapper(textIn(edits.built.value.files.get(file)) ?? "", textIn(job.files.get(file)) ?? "");

  const marked = faultLine ?? currentLine;
  // A machine that is slow to start must not take away the tab that the user has chosen meanwhile.
  const firstLine = useRef<"awaited" | "unwanted" | "seen">("awaited");
  const choose = (file: string): void => {
    if (firstLine.current === "awaited") firstLine.current = "unwanted";
    show(file);
  };
  useLayoutEffect(() => {
    if (!marked) return;
    if (firstLine.current !== "unwanted") show(marked.file);
    firstLine.current = "seen";
  }, [marked?.file, marked?.line]);
  useLayoutEffect(() => {
    if (props.reveal) goTo({ file: props.reveal.file, line: mapperFor(props.reveal.file)(props.reveal.line) });
  }, [props.reveal]);
  // It is used once: coming back to its tab later must not move the cursor again.
  useLayoutEffect(() => setReveal(undefined), [reveal]);

  useLayoutEffect(() => {
    const tab = root.current?.querySelector<HTMLElement>(".editor-tabs [aria-current=true]");
    const strip = tab?.parentElement;
    if (!tab || !strip) return;
    const [own, shown] = [tab.getBoundingClientRect(), strip.getBoundingClientRect()];
    if (own.left < shown.left || own.right > shown.right) strip.scrollLeft += own.left - shown.left;
  }, [name]);

  const text = useMemo(() => textIn(job.files.get(name)), [job, name]);
  const typedLine = useMemo(() => mapperFor(name), [job, name, edits.built.value]);
  const lineHere = (place: FileLine | undefined): number | undefined =>
    place?.file === name ? typedLine(place.line) : undefined;
  const profile = useMemo(
    () =>
      props.profile && new Map(Array.from(props.profile.get(name) ?? [], ([line, count]) => [typedLine(line), count])),
    [props.profile, typedLine],
  );
  // Wherever the focus is, such as in the console, the browser would offer to save the page instead.
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (pcKeyOf(event).toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey)
        return;
      event.preventDefault();
      saveFile(edits);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [edits]);

  return (
    <div class="editor-pane" ref={root}>
      <div class="editor-bar">
        <nav class="editor-tabs" aria-label="Files">
          {(props.tabs ?? [...job.files.keys()]).map((file) => (
            <Button key={file} label={file} aria-current={file === name} onClick={() => choose(file)} />
          ))}
        </nav>
        {(!props.compiled || edits.unbuilt.value) && (
          <Button
            label="Build"
            class={edits.unbuilt.value ? "primary" : undefined}
            disabled={!edits.unbuilt.value}
            title="Run the program as it is now (Ctrl+Enter)"
            onClick={() => onBuild()}
          />
        )}
        <FileCommands edits={edits} listing={listing} onVisit={visit} />
      </div>
      {refusal && (
        <p class="editor-warning" role="alert">
          {refusal} Your edits last until this page closes: save them as files.
        </p>
      )}
      <div class="editor-body">
        {!entry.spec ? (
          <pre class="problem">{entry.error}</pre>
        ) : text === undefined ? (
          (props.children ?? <p class="editor-blank quiet">{name} is not text, so it cannot be edited here.</p>)
        ) : (
          <CodeEditor
            job={job}
            name={name}
            text={text}
            memory={memoryOf(edits, name)}
            onChange={(typed) => edits.write(name, typed)}
            listing={listing.value && !props.compiled}
            compiled={props.compiled}
            currentLine={lineHere(currentLine)}
            faultLine={lineHere(faultLine)}
            breakpoints={props.breakpoints.filter(({ file }) => file === name).map(({ line }) => line)}
            onToggleBreakpoint={onToggleBreakpoint && ((line) => onToggleBreakpoint({ file: name, line }))}
            onEdit={(edit) => props.onEdit(name, edit)}
            profile={profile}
            onCursor={(line) => props.onCursor({ file: name, line })}
            reveal={reveal?.file === name ? reveal : undefined}
            onLeave={visit}
            onRun={() => onBuild()}
          />
        )}
      </div>
    </div>
  );
}
