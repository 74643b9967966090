import type { Files } from "../../../cores/support/files.ts";
import { looksBinary } from "../../../cores/support/text.ts";
import type { AnalysisFlags } from "../../analysis/report.ts";
import type { Checker } from "../../checks/checker.ts";
import { explainBlankScreen } from "../../emulator/blank-screen.ts";
import { type Budget, Emulator, type Stop } from "../../emulator/emulator.ts";
import { explainFault } from "../../emulator/fault-report.ts";
import type { GifRecorder } from "../../output/gif.ts";
import type { WavRecorder } from "../../output/wav.ts";
import { type FileSet, folderOf } from "../../program/folder.ts";
import type { Job } from "../../program/job.ts";
import { explainFailure } from "../../scenario/explain.ts";
import type { Failure } from "../../scenario/results.ts";
import type { Scenario, Spec } from "../../spec/spec.ts";
import { writeAtomically } from "../io/disk.ts";
import { DiskHost } from "../io/disk-host.ts";
import { GuestFolder, guestFiles, saveGuestFiles } from "../io/guest-folder.ts";
import { checkOutputs } from "../io/output-checks.ts";
import { runWithStdio } from "../io/stdio.ts";
import { EXIT, printJson, say } from "../io/terminal.ts";
import { type CommonFlags, openTarget } from "../target.ts";
import { buildWithNotes, exportAs, formatFor } from "./built-program.ts";
import {
  describeChecks,
  describeStop,
  runAsData,
  sayAfterOutput,
  sayGuessedWiring,
  sayWarnings,
} from "./run-report.ts";
import { trace } from "./run-trace.ts";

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

export async function run(name: string, flags: RunFlags): Promise<number> {
  const recordings = [flags.screenshot, flags.gif, flags.wav];
  const host = new DiskHost(recordings);
  const spec = await openTarget(name, flags, host);
  host.checkOutputs();
  // A snapshot or a disk may be saved over itself, but ".z80" also names a source.
  const isText = (path: string): boolean => !looksBinary(host.read(path) ?? "");
  if (flags.save !== undefined)
    checkOutputs(
      [...recordings, flags.save].map((path) => ({ path })),
      host.inputs.filter(isText),
    );
  const folder = flags.dir === undefined ? undefined : new GuestFolder(flags.dir);
  buildWithNotes(spec.job);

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
  let flushTrace: (() => void) | undefined;
  const onStart = (started: Emulator): void => {
    if (flags.save !== undefined) formatFor(flags.save, started.machine.exporters ?? {});
    sayWarnings(started);
    if (flags.trace) flushTrace = trace(started);
    if (wav) started.observe({ event: (event) => wav.hear(event) });
    analysis?.watch(started);
    checker = checks?.watchWithChecks(started);
  };
  const budget = givenBudget(flags);
  const scenario = flags.scenario ?? (gif && !budget ? worthWatching(spec)?.name : undefined);
  const settings = { spec, flags, folder, onStart, onFrame };
  const { emulator, stop, failure } =
    scenario === undefined ? await runFreely(budget, settings) : await runScenario(scenario, host, settings);
  flushTrace?.();
  if (scenario !== undefined && !flags.json) process.stdout.write(emulator.console);
  if (failure) say(explainFailure(failure, spec.job.path));

  await writeOutputs(emulator, flags, gif, wav);
  saveGuestFiles(emulator.machine, folder);
  const findings = flags.check ? (checker?.findings ?? []) : undefined;
  if (flags.json) printJson({ ...runAsData(emulator, stop), findings, ...analysis?.data() });
  if (stop.reason === "faulted") sayAfterOutput(emulator, explainFault(emulator));
  else if (stop.reason !== "exited" && !flags.json)
    sayAfterOutput(emulator, describeStop(emulator, stop, !budget && scenario === undefined));
  const whyBlank = stop.reason !== "faulted" && explainBlankScreen(emulator);
  if (whyBlank) say(whyBlank);
  if (analysis && !flags.json) say(`${emulator.console ? "\n" : ""}${analysis.text()}`);
  sayGuessedWiring(emulator);
  if (flags.check && !checker) say(`the ${emulator.machine.description.title} has no checks`);
  else if (findings && !flags.json) sayAfterOutput(emulator, describeChecks(emulator, findings));
  return failure || stop.reason === "faulted" ? EXIT.failed : (stop.exitCode ?? EXIT.fine) & 0xff;
}

/** A spec's files come first, then those in `--dir`, and then the program's own. */
function diskFor(job: Job, fromSpec: FileSet, folder: GuestFolder | undefined): Files {
  const rule = "a program can open files only in its own folder, or inside --dir";
  const others = guestFiles(folder, folderOf(job.files), rule);
  return { read: (name) => fromSpec.get(name) ?? others.read(name), list: others.list };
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

interface Settings {
  spec: Spec;
  flags: RunFlags;
  folder: GuestFolder | undefined;
  onStart(emulator: Emulator): void;
  /** Only if the pictures or the sound are recorded. */
  onFrame?(emulator: Emulator): void;
}

interface Outcome {
  emulator: Emulator;
  stop: Stop;
  failure?: Failure;
}

async function runFreely(
  budget: Budget | undefined,
  { spec, flags, folder, onStart, onFrame }: Settings,
): Promise<Outcome> {
  const emulator = await Emulator.start(spec.job, false, diskFor(spec.job, spec.provided, folder));
  onStart(emulator);
  const stop = await runWithStdio(emulator, {
    target: emulator.endOf(budget ?? (onFrame || Object.keys(spec.controls).length > 0 ? GAME_BUDGET : PROGRAM_BUDGET)),
    onFrame: onFrame && (() => onFrame(emulator)),
    savesFiles: [flags.screenshot, flags.gif, flags.wav, flags.save, flags.dir].some(Boolean),
    write: flags.json ? () => {} : undefined,
  });
  return { emulator, stop };
}

async function runScenario(
  name: string,
  files: DiskHost,
  { spec, folder, onStart, onFrame }: Settings,
): Promise<Outcome> {
  const { ScenarioRunner } = await import("../../scenario/runner.ts");
  const { jobFor, scenarioNamed } = await import("../../spec/spec.ts");
  const scenario = scenarioNamed(spec, name);
  const disk = diskFor(jobFor(spec, scenario), new Map([...spec.provided, ...(scenario.settings.files ?? [])]), folder);
  const { emulator, result } = await new ScenarioRunner(spec, { files, disk, onStart, onFrame }).run(scenario);
  return { emulator, stop: emulator.run({ cycles: 0 }), failure: result.failure };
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
