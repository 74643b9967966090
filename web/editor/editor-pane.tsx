import type { ComponentChildren, JSX } from "preact";
import { textIn } from "../../harness/share/draft.ts";
import { CodeEditor } from "./code-editor.tsx";
import type { Project } from "./project.ts";

/** As in the source map: a file of the project, and a line counted from 1. */
export interface FileLine {
  file: string;
  line: number;
}

export interface EditorPaneProps {
  project: Project;
  /** The line that runs next. When it changes, its file is shown and it is scrolled into view. */
  currentLine?: FileLine;
  faultLine?: FileLine;
  breakpoints?: readonly FileLine[];
  /** A click in the margin, or F9. */
  onToggleBreakpoint?(place: FileLine): void;
  /** Typing has moved or removed lines with breakpoints: these are all the lines of that file that have one now. */
  onBreakpointsMoved?(file: string, lines: number[]): void;
  /** Counts by file and line, shown as bars in the margin. */
  profile?: ReadonlyMap<string, ReadonlyMap<number, number>>;
  onCursor?(place: FileLine): void;
  /** Each new object shows that file, with the cursor on that line. */
  reveal?: FileLine;
  /** Ctrl+Enter and the Build button. Default: `project.apply()`. */
  onBuild?(): void;
  /** Shown in the place of the text of a file that has none, such as a tape: its disassembly, say. */
  children?: ComponentChildren;
}

/** A project's files, with their tabs and commands. It fills its parent, which must have a height. */
export function EditorPane({ project, children }: EditorPaneProps): JSX.Element {
  const name = project.current.value;
  const text = textIn(project.draft.value.files.get(name));
  if (text === undefined) return <div>{children}</div>;
  const machine = project.entry.value.spec?.job.machine ?? "";
  return <CodeEditor key={name} machine={machine} text={text} onChange={(typed) => project.write(name, typed)} />;
}
