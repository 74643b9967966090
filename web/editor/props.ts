import type { StateEffect, Transaction } from "@codemirror/state";
import type { FileLine } from "../../harness/program/file-line.ts";
import type { Job } from "../../harness/program/job.ts";

export interface EditorMemory {
  state?: { doc: string };
  scroll?: StateEffect<unknown>;
  focused?: boolean;
}

/** Lines count from 1. Marks follow their lines through typing. */
export interface CodeEditorProps {
  /**
   * The program that the text is part of, with the text as typed. It is built in the background a moment after its
   * files or options change, so its `files` must stay the same object until they do.
   */
  job: Job;
  /** The editor takes it over whenever it differs from what the editor last reported. */
  text: string;
  onChange?(text: string): void;
  /** Of the text's file in the job. */
  name: string;
  /** The line that runs next. It is scrolled into view when it changes. */
  currentLine?: number;
  faultLine?: number;
  breakpoints?: readonly number[];
  /** Counts by line, shown as bars in the margin. */
  profile?: ReadonlyMap<number, number>;
  /** Shows addresses and machine code in the margin. */
  listing?: boolean;
  /** Another tool builds it. It is read-only, and the lines that became instructions are coloured. */
  compiled?: boolean;
  /** For screen readers. Default: "Source of NAME". */
  label?: string;
  /** Ctrl+Enter. */
  onRun?(): void;
  /** Without it there is no breakpoint margin. */
  onToggleBreakpoint?(line: number): void;
  /** Each change of the text, for a `LineFollower` that keeps breakpoints on their lines. */
  onEdit?(edit: Transaction): void;
  onCursor?(line: number): void;
  /** Each new object puts the cursor on that line and scrolls to it. */
  reveal?: { line: number };
  /** A label or an error that the user wants to see is in another file. */
  onLeave?(place: FileLine): void;
  /** Where the undo history, the selection, the scrolling and the focus are kept for the next editor of this file. */
  memory?: EditorMemory;
}
