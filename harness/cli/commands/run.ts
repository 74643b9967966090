import type { Program } from "../../../cores/backend.ts";
import { extensionOf, type Files, pathBeside } from "../../../cores/support/files.ts";
import { hexDigits } from "../../../cores/support/numerals.ts";
import { listOf } from "../../../cores/support/suggest.ts";
import type { AnalysisFlags } from "../../analysis/report.ts";
import type { Checker } from "../../checks/checker.ts";
import { describeFinding, type Finding } from "../../checks/findings.ts";
import { explainBlankScreen } from "../../emulator/blank-screen.ts";
import { type Budget, Emulator, type Stop } from "../../emulator/emulator.ts";
import { explainFault } from "../../emulator/fault-report.ts";
import type { Observer } from "../../emulator/observers.ts";
import { formatDiagnostics, UsageError } from "../../errors.ts";
import type { GifRecorder } from "../../output/gif.ts";
import type { WavRecorder } from "../../output/wav.ts";
import { type FileSet, folderOf } from "../../program/folder.ts";
import { buildOrThrow, type Job, mainName } from "../../program/job.ts";
import { explainFailure, printable } from "../../scenario/explain.ts";
import type { Scenario, Spec } from "../../spec/spec.ts";
import { DiskHost, writeAtomically } from "../io/disk.ts";
import { GuestFolder, guestFiles, saveGuestFiles } from "../io/guest-folder.ts";
import { runWithStdio } from "../io/stdio.ts";
import { EXIT, plural, print, say } from "../io/terminal.ts";
import { type CommonFlags, openTarget, withOriginal } from "../target.ts";

export interface RunFlags extends CommonFlags, AnalysisFlags {
  frames?: number;
  cycles?: number;
  ms?: number;
  scenario?: string;
  screenshot?: string;
  gif?: string;
  wav?: string;
  save?: string;
  dir?: string;
  check?: boolean;
  trace?: boolean;
  json?: boolean;
}

/** Without a budget, a game gets a few seconds, and anything else far more than coursework needs. */
const GAME_BUDGET: Budget = { ms: 10_000 };
const PROGRAM_BUDGET: Budget = { cycles: 1_000_000_000 };
const SHOWN_WARNINGS = 20;

export async function run(name: string, flags: RunFlags): Promise<number> {
  const host = new DiskHost();
  const spec = await openTarget(name, await withOriginal(name, flags), host);
  const folder = flags.dir === undefined ? undefined : new GuestFolder(flags.dir);
  sayFindings(buildOrThrow(spec.job), spec.job);

  const gif = flags.gif === undefined ? undefined : new (await import("../../output/gif.ts")).GifRecorder();
  const wav = flags.wav === undefined ? undefined : new (await import("../../output/wav.ts")).WavRecorder();
  const record = (emulator: Emulator): void => {
    gif?.capture(emulator.machine.display, emulator.ms);
    wav?.capture(emulator);
  };
  const onFrame = gif || wav ? record : undefined;
  const analysis =
    flags.pipeline === undefined && flags.cache === undefined
      ? undefined
      : new (await import("../../analysis/report.ts")).Analysis(flags);
  const checks = flags.check ? await import("../../checks/checker.ts") : undefined;
  let checker: Checker | undefined;
  const onStart = (started: Emulator): void => {
    if (wav) started.observe({ event: (event) => wav.hear(event) });
    analysis?.watch(started);
    checker = checks?.watchWithChecks(started);
  };
  const budget = givenBudget(flags);
  const scenario = flags.scenario ?? (gif && !budget ? worthWatching(spec)?.name : undefined);
  const { emulator, stop, failed } =
    scenario === undefined
      ? await runFreely(spec, diskFor(spec.job, spec.provided, folder), budget, flags, onFrame, onStart)
      : await runScenario(spec, scenario, host, folder, flags, onFrame, onStart);

  await writeOutputs(emulator, flags, gif, wav);
  saveGuestFiles(emulator.machine, folder);
  const findings = flags.check ? (checker?.findings ?? []) : undefined;
  if (flags.json) print(JSON.stringify({ ...report(emulator, stop), findings, ...analysis?.data() }, undefined, 2));
  if (stop.reason === "faulted")
    say((emulator.console.at(-1) ?? "\n") === "\n" ? explainFault(emulator) : `\n${explainFault(emulator)}`);
  else if (stop.reason !== "exited" && !flags.json) say(summary(emulator, stop, !budget && scenario === undefined));
  const whyBlank = stop.reason !== "faulted" && explainBlankScreen(emulator);
  if (whyBlank) say(whyBlank);
  if (analysis && !flags.json) say(`${emulator.console ? "\n" : ""}${analysis.text()}`);
  sayGuessedWiring(emulator);
  if (flags.check && !checker) say(`the ${emulator.machine.description.title} has no checks`);
  else if (findings && !flags.json) sayChecks(emulator, findings);
  return failed || stop.reason === "faulted" ? EXIT.failed : (stop.exitCode ?? EXIT.fine) & 0xff;
}

/** A spec's files come first, then those in `--dir`, and then the program's own. */
function diskFor(job: Job, fromSpec: FileSet, folder: GuestFolder | undefined): Files {
  const others = guestFiles(
    folder,
    folderOf(job.files),
    "a program can open files only in its own folder, or inside --dir",
  );
  return { read: (name) => fromSpec.get(name) ?? others.read(name), list: others.list };
}

function sayGuessedWiring({ machine, job }: Emulator): void {
  const guesses = machine.describeWiring?.().parts.flatMap(({ guess }) => guess ?? []) ?? [];
  if (guesses.length > 0)
    say(`${job.path}: worked out this wiring:\n${guesses.map((guess) => `  - ${guess}`).join("\n")}`);
}

/** Warnings, and what was picked on the user's behalf. */
export function sayFindings({ diagnostics, sources, notes }: Program, job: Job): void {
  if (diagnostics.length > 0) say(formatDiagnostics(diagnostics, sources, job.path));
  for (const note of notes) say(`${job.path}: ${note}`);
}

function sayChecks({ console, job, source }: Emulator, findings: readonly Finding[]): void {
  const lines = findings.flatMap((finding) => [
    describeFinding({ ...finding, file: pathBeside(job.path, finding.file) }),
    ...[finding.cause ?? [], finding]
      .flat()
      .map(({ file, line }) => `${String(line).padStart(6)} | ${printable(source.line(file, line).text.trim())}`),
  ]);
  const total = findings.length > 0 ? plural(findings.length, "likely mistake") : "nothing";
  say(`${(console.at(-1) ?? "\n") === "\n" ? "" : "\n"}${[...lines, `the checks found ${total}`].join("\n")}`);
}

/** A game's first scenario may only check its size, which makes a poor animation. */
function worthWatching({ scenarios }: Spec): Scenario | undefined {
  const pressesKeys = ({ steps }: Scenario): boolean =>
    steps.some(({ action }) => (action.press ?? action.hold ?? action.type) !== undefined);
  return scenarios.find(pressesKeys) ?? scenarios[0];
}

function givenBudget({ frames, cycles, ms }: RunFlags): Budget | undefined {
  if (frames !== undefined) return { frames };
  if (cycles !== undefined) return { cycles };
  return ms === undefined ? undefined : { ms };
}

interface Outcome {
  emulator: Emulator;
  stop: Stop;
  failed?: boolean;
}

async function runFreely(
  spec: Spec,
  disk: Files,
  budget: Budget | undefined,
  flags: RunFlags,
  record: ((emulator: Emulator) => void) | undefined,
  onStart: (emulator: Emulator) => void,
): Promise<Outcome> {
  const emulator = await Emulator.start(spec.job, false, disk);
  const tracer = watch(emulator, flags);
  onStart(emulator);
  const target = emulator.endOf(
    budget ?? (record || Object.keys(spec.controls).length > 0 ? GAME_BUDGET : PROGRAM_BUDGET),
  );
  const onFrame = record && ((): void => record(emulator));
  const savesFiles = [flags.screenshot, flags.gif, flags.wav, flags.save, flags.dir].some(Boolean);
  const stop = await runWithStdio(emulator, { target, onFrame, savesFiles, write: flags.json ? () => {} : undefined });
  tracer.flush();
  return { emulator, stop };
}

async function runScenario(
  spec: Spec,
  name: string,
  host: DiskHost,
  folder: GuestFolder | undefined,
  flags: RunFlags,
  record: ((emulator: Emulator) => void) | undefined,
  onStart: (emulator: Emulator) => void,
): Promise<Outcome> {
  const { ScenarioRunner } = await import("../../scenario/runner.ts");
  const { jobFor, scenarioNamed } = await import("../../spec/spec.ts");
  const scenario = scenarioNamed(spec, name);
  let tracer: { flush(): void } | undefined;
  const { emulator, result } = await new ScenarioRunner(spec, {
    files: host,
    disk: diskFor(jobFor(spec, scenario), new Map([...spec.provided, ...(scenario.settings.files ?? [])]), folder),
    onStart: (started) => {
      tracer = watch(started, flags);
      onStart(started);
    },
    onFrame: record,
  }).run(scenario);
  tracer?.flush();
  if (!flags.json) process.stdout.write(emulator.console);
  if (result.failure) say(explainFailure(result.failure, spec.job.path));
  return { emulator, stop: emulator.run({ cycles: 0 }), failed: !result.passed };
}

/** Reports the machine's warnings, and with `--trace` every instruction. */
function watch(emulator: Emulator, { trace }: RunFlags): { flush(): void } {
  const lines: string[] = [];
  const flush = (): void => {
    if (lines.length > 0) say(lines.splice(0).join("\n"));
  };
  const warned = new Set<string>();
  const event: Observer["event"] = (happened) => {
    if (happened.kind !== "warning" || warned.size >= SHOWN_WARNINGS || warned.has(happened.message)) return;
    warned.add(happened.message);
    const span = happened.address === undefined ? undefined : emulator.source.spanAt(happened.address);
    say(`${span ? `${span.file}:${span.line}` : emulator.job.path}: warning: ${happened.message}`);
  };
  emulator.observe({ event });
  if (!trace) return { flush };

  const { cpu, source, program, job } = emulator;
  const isBuiltOutside = !Object.hasOwn(program.sources, mainName(job));
  emulator.observe({
    execute(address) {
      const { text } = cpu.architecture.decode(
        (at) => cpu.peek(at),
        address,
        (at) => source.labelAt(at),
      );
      const span = source.spanAt(address);
      const line = span ? `${isBuiltOutside ? `${span.file}:` : ""}${span.line}` : "";
      const place = hexDigits(address, cpu.architecture.addressBits / 4);
      if (
        lines.push(
          `${String(emulator.cycles).padStart(10)}  ${place}  ${line.padStart(isBuiltOutside ? 16 : 5)}  ${text.padEnd(30)}  ${cpu.explain()}`,
        ) > 500
      )
        flush();
    },
  });
  return { flush };
}

async function writeOutputs(emulator: Emulator, flags: RunFlags, gif?: GifRecorder, wav?: WavRecorder): Promise<void> {
  if (flags.screenshot !== undefined)
    writeAtomically(flags.screenshot, (await import("../../output/picture.ts")).encodePng(emulator.frame()));
  if (gif && flags.gif !== undefined) {
    gif.capture(emulator.machine.display, emulator.ms + 20);
    writeAtomically(flags.gif, gif.finish());
    if (gif.truncated) say(`${flags.gif}: the animation is cut short, because it grew too large`);
  }
  if (wav && flags.wav !== undefined) {
    wav.capture(emulator);
    writeAtomically(flags.wav, wav.finish());
    if (wav.truncated) say(`${flags.wav}: the sound is cut short at ten minutes`);
    else if (wav.isSilent) say(`${flags.wav}: the program made no sound`);
  }
  if (flags.save !== undefined) writeAtomically(flags.save, exportAs(flags.save, emulator.machine.exporters ?? {}));
}

/** In the format that the path's extension names. */
export function exportAs(path: string, exporters: Program["exporters"], fallback?: string): Uint8Array {
  const format = [extensionOf(path).slice(1), fallback].find(
    (each) => each !== undefined && Object.hasOwn(exporters, each),
  );
  const formats = listOf(
    Object.keys(exporters).map((each) => `.${each}`),
    "or",
  );
  if (format === undefined)
    throw new UsageError(`cannot write ${path}: this machine saves ${formats || "no files of its own"}`);
  try {
    return exporters[format]();
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${(error as Error).message}`);
  }
}

function report(emulator: Emulator, stop: Stop): object {
  const { job, program, machine, cycles, instructions, ms, console } = emulator;
  const registers = machine.cpu?.architecture.registers.map(({ name }) => [name, emulator.register(name)]);
  const { notes, diagnostics } = program;
  const text = machine.display.text?.();
  return {
    machine: job.machine,
    ...stop,
    cycles,
    instructions,
    ms,
    registers: registers && Object.fromEntries(registers),
    console,
    text,
    notes,
    diagnostics,
  };
}

function summary(emulator: Emulator, { reason }: Stop, byDefault: boolean): string {
  const { cycles, instructions, ms, machine } = emulator;
  const state = { halted: "halted", input: "waiting for input" }[reason as string] ?? "still running";
  const lines = [
    `${state} after ${plural(cycles, "cycle")} (${plural(instructions, "instruction")}, ${(ms / 1000).toFixed(3)} s of virtual time)`,
  ];
  if (reason === "budget" && byDefault)
    lines.push("--frames, --ms or --cycles sets how long it runs, and `retrobench serve` shows it live");
  const registers = machine.cpu?.architecture.registers ?? [];
  const main =
    reason === "halted" ? registers.filter(({ group }) => group === registers.find((each) => each.group)?.group) : [];
  if (main.length > 0)
    lines.push(
      main
        .map(({ name, label, bits }) => `${label}=${hexDigits(emulator.register(name), Math.ceil(bits / 4))}`)
        .join(" "),
    );
  return `${(emulator.console.at(-1) ?? "\n") === "\n" ? "" : "\n"}${lines.join("\n")}`;
}
