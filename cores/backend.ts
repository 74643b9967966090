import type { Architecture } from "./architecture.ts";
import type { Diagnostic } from "./asm/diagnostics.ts";
import type { DebugInfo } from "./debug-info.ts";
import type { Language } from "./language.ts";
import type { Machine } from "./machine.ts";
import type { Options, OptionTable } from "./options.ts";
import type { Content, Files } from "./support/files.ts";

/** A program as the user gave it: source, or an image such as a tape. */
export interface ProgramInput {
  /** Without a folder. It names the file in messages, and its extension may decide the format. */
  name: string;
  content: Content;
  /** For includes, and for options that name a file. */
  files: Files;
}

export interface Segment {
  /** Where the CPU sees it while its bank, if it has one, is switched in. */
  address: number;
  /** Only where several banks of memory take turns at the same addresses. A segment lies within one bank. */
  bank?: number;
  data: Uint8Array | Uint16Array;
  /** It is known to hold no instructions. */
  isData?: boolean;
}

/** The memory that one source line produced. Code from a macro belongs to the line that called it. */
export interface SourceSpan {
  address: number;
  /** As for a segment. Spans of different banks may share addresses. */
  bank?: number;
  size: number;
  file: string;
  line: number;
  kind: "code" | "data";
}

export interface Assembly {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** Labels and constants, spelt as they were defined. */
  symbols: Record<string, number>;
  /** The names among the symbols that are addresses. */
  labels: string[];
  /** The bank of each label that has one. Its value among the symbols is a plain address. */
  labelBanks?: Record<string, number>;
  segments: Segment[];
  /** In address order. */
  sourceMap: SourceSpan[];
  /** The text of every source file that was read, with "\n" line ends. */
  sources: Record<string, string>;
  /** Only for a program that a compiler built: its functions, and its variables with their types. */
  debugInfo?: DebugInfo;
}

export interface StartSetup {
  /** An unsigned 32-bit number behind all of the machine's randomness. */
  seed: number;
  /** What the guest may open while it runs. */
  disk: Files;
}

export interface Program extends Assembly {
  /** What was worked out on the user's behalf: "picked host: tetris, because the source uses syscall 100". */
  notes: string[];
  /** The values in force of the options that are worked out when left out. Giving them all changes nothing. */
  picked?: Options;
  /** Only for source that was taken because a compiler made it: the options that ask for source written by a person. */
  withoutCompiler?: Options;
  architecture?: Architecture;
  /** It may open files as it runs, so it is given those beside it too. */
  opensFiles?: boolean;
  /** It may import files under names that it works out, so the sources beside it are among those. */
  opensSources?: boolean;
  /** Files that hold the program for other tools, by extension without the dot. `bin` is the raw image. */
  exporters: Readonly<Record<string, () => Uint8Array>>;
  /** A machine at power-on. Only for a program that is `ok`. */
  start(setup: StartSetup): Promise<Machine>;
}

/** `start` throws it if the host lacks something that the machine needs. The message is for the user. */
export class UnavailableError extends Error {}

/** A kind of machine. Adding one takes a folder that exports this, and a line in the registry. */
export interface Backend<Assembled = unknown> {
  id: string;
  title: string;
  options: OptionTable;
  /** Lower case, with the dot. The first is given to source that has no name. */
  extensions: readonly string[];
  /** A built program's `architecture` may be more exact, as when a CPU has several versions. */
  language: Language;
  /** A short program to start from. */
  template: string;
  /** How many of the lines could only be meant for this machine. */
  recognise(lines: readonly string[]): number;
  /**
   * The id of a machine whose source looks much the same. That one keeps the extensions that they share, and
   * `recognise` must tell the two apart: a text in which it finds a line is not for the other.
   */
  looksLike?: string;
  /** The content says that it is a program for this machine, whatever the file is called. */
  recogniseImage?(content: Uint8Array): boolean;
  /**
   * The slow half of a build. It gives plain data that `structuredClone` takes, so it may run on another thread.
   * `options` are checked against the table and have its defaults. Bad input gives diagnostics, never an exception.
   */
  assemble(input: ProgramInput, options: Options): Assembled;
  /** The quick half, given the same options. */
  toProgram(assembled: Assembled, options: Options): Program;
}
