import type { Diagnostic } from "../cores/asm/diagnostics.ts";
import type { Segment, SourceSpan } from "../cores/backend.ts";
import { baseName, type Content, relativePath } from "../cores/support/files.ts";
import { Emulator, type History } from "./emulator/emulator.ts";
import { needText, UsageError } from "./errors.ts";
import { fileSetOf } from "./program/folder.ts";
import { build, DEFAULT_SEED, type Job, machineFor } from "./program/job.ts";
import { backendOf } from "./program/machines.ts";

export type { MachineEvent } from "../cores/events.ts";
export type { Fault, Status } from "../cores/machine.ts";
export type { Accesses, AccessMap } from "./debug/access-map.ts";
export type { Cause } from "./debug/breakpoint-detector.ts";
export type { Breakpoint, Place } from "./debug/breakpoints.ts";
export { Debugger } from "./debug/debugger.ts";
export type { Pause, StepSize } from "./debug/moves.ts";
export type { Cost, Location } from "./debug/past.ts";
export type { LineCost, Profile, RoutineCost } from "./debug/profile.ts";
export type { Budget, Frame, Stop } from "./emulator/emulator.ts";
export type { Observer } from "./emulator/observers.ts";
export { SourceErrors, UsageError } from "./errors.ts";
export { MACHINE_IDS as machines } from "./program/machines.ts";
export type { Slices } from "./slices.ts";
export type { Diagnostic, Emulator, Segment, SourceSpan };

export interface AssembleRequest {
  /** Guessed from `name` and the source when left out. */
  machine?: string;
  /** Text, the bytes of a text file, or an image such as a tape. */
  source: Content;
  /** The main file's name, for messages and for telling formats apart. */
  name?: string;
  /** For includes, for options that name a file, and for the guest to open. */
  files?: Readonly<Record<string, Content>>;
  options?: Readonly<Record<string, unknown>>;
}

export interface AssembleResult {
  ok: boolean;
  diagnostics: Diagnostic[];
  symbols: Record<string, number>;
  segments: Segment[];
  sourceMap: SourceSpan[];
  /** What was worked out from the source, such as the DCPU-16 version. */
  notes: string[];
}

export interface LaunchRequest extends AssembleRequest {
  seed?: number;
  /** All console input. Without it, a program that reads stops with `input` until `emulator.input` gives it some. */
  stdin?: string;
  history?: History;
}

/** Errors in the source are returned as diagnostics. An unknown machine or option throws a `UsageError`. */
export function assemble(request: AssembleRequest): AssembleResult {
  const { ok, diagnostics, symbols, segments, sourceMap, notes } = build(jobOf(request));
  return { ok, diagnostics, symbols, segments, sourceMap, notes };
}

/** A machine at power-on. Rejects with `SourceErrors` if the program does not assemble. */
export async function launch(request: LaunchRequest): Promise<Emulator> {
  return Emulator.start(jobOf(request), request.history);
}

function jobOf({ source, name, seed = DEFAULT_SEED, ...request }: LaunchRequest): Job {
  if (typeof source !== "string" && !ArrayBuffer.isView(source)) throw new UsageError("`source` must be text or bytes");
  needText(name ?? "", "`name`");
  const [given, options] = [fileSetOf(request.files ?? {}), request.options ?? {}];
  const machine = request.machine ?? machineFor(name ?? "source", source, "set `machine` to");
  const path = name ?? `main${backendOf(machine).extensions[0]}`;
  // Bytes given for an option that names a file become a file under that option's name.
  const inline = Object.entries(options).filter(
    (entry): entry is [string, Uint8Array] => entry[1] instanceof Uint8Array,
  );
  const named = { ...options, ...Object.fromEntries(inline.map(([option]) => [option, option])) };
  // A path may start where `name` does, or in the main file's folder.
  const fromMain = Array.from(given, ([each, content]) => [relativePath(path, each), content] as const);
  const files = new Map([...fromMain, ...given, ...inline, [baseName(path), source]]);
  return { machine, path, files, options: named, seed, stdin: request.stdin };
}
