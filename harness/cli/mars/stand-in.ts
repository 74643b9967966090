/** The command line that MARS and RARS have in common. */
import { readdirSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Diagnostic } from "../../../cores/asm/diagnostics.ts";
import type { Program } from "../../../cores/backend.ts";
import { extensionOf, NO_FILES, normalisePath } from "../../../cores/support/files.ts";
import { Emulator, type Stop } from "../../emulator/emulator.ts";
import { explainFault } from "../../emulator/fault-report.ts";
import { formatDiagnostics, UsageError } from "../../errors.ts";
import { loadJob } from "../../program/file-set.ts";
import { build, DEFAULT_SEED, type Job } from "../../program/job.ts";
import { isFolder } from "../io/disk.ts";
import { DiskHost } from "../io/disk-host.ts";
import { GuestFolder, guestFiles, saveGuestFiles } from "../io/guest-folder.ts";
import { runWithStdio } from "../io/stdio.ts";
import { EXIT, print, say } from "../io/terminal.ts";
import { dump } from "./dump.ts";
import { type MarsOptions, parseMarsOptions } from "./options.ts";
import { diagnosticLine, memoryLines, TERMINATED, wordAt } from "./report.ts";
import type { Ending, Simulator } from "./simulator.ts";

const COMMON_HELP = `  nc                no banner                       a       assemble only
  me                messages go to stderr           p       assemble every .asm and .s file in FILE's folder
  ae<n>, se<n>      exit code after an assembly     sm      start at a global main
                    (ae) or run-time (se) error     np      no pseudo-instructions
  <n>               stop after n instructions       we      warnings are errors
  ic                print an instruction count      smc     allow self-modifying code
  <from>-<to>       print memory at the end         b       print values without their names
  hex, dec, ascii   how values are printed
  mc LAYOUT         Default, CompactDataAtZero or CompactTextAtZero
  dump SEGMENT FORMAT FILE
                    write .text, .data or <from>-<to> as Binary, HexText, BinaryText, AsciiText, HEX or SegmentWindow
  --dir FOLDER      the only folder in which the program can open files`;

const PROJECT_EXTENSIONS = [".asm", ".s"];

/** Where the simulator's own messages go. */
type Tell = (line: string) => void;

/** Returns the exit code. */
export async function standIn(simulator: Simulator, args: string[]): Promise<number> {
  if (args.length === 0 || (args.length === 1 && ["h", "-h", "--help"].includes(args[0]))) {
    print(`${simulator.usage}\n\n${simulator.ownHelp}\n${COMMON_HELP}`);
    return EXIT.fine;
  }
  const options = parseMarsOptions(args, simulator);
  let tell: Tell = options.switches.has("me") ? say : print;
  if (!options.switches.has("nc")) tell(simulator.banner);
  for (const complaint of options.complaints) tell(complaint);
  if (!options.ok || options.files.length === 0) return EXIT.fine;

  const folder = options.folder === undefined ? undefined : new GuestFolder(options.folder);
  const job = jobOf(simulator, options);
  const disk = guestFiles(folder, NO_FILES, "a program can open files only inside --dir");
  const program = assemble(job, tell);
  const emulator = program.ok ? await Emulator.start(job, false, disk) : undefined;
  let exitCode: number = emulator ? EXIT.fine : options.assemblyErrorCode;
  if (emulator && !options.switches.has("a")) {
    const layout = simulator.layoutOf(options.layout);
    const count = options.switches.has("ic") ? simulator.count(emulator, layout) : undefined;
    const showResults = (ending?: Ending): void => {
      if (count) tell(`\n${count(ending)}`);
      for (const line of resultLines(simulator, emulator, options)) tell(line);
    };
    const { stop, ending, closedOutput } = await simulate(simulator, emulator, options, showResults);
    if (closedOutput && tell === print) tell = () => {};
    exitCode = tellEnding(simulator, emulator, ending, options, tell) ?? stop.exitCode ?? EXIT.fine;
    showResults(ending);
    saveGuestFiles(emulator.machine, folder);
  }
  for (const wanted of options.dumps) {
    const complaint = dump(wanted, emulator, simulator.layoutOf(options.layout));
    if (complaint) tell(complaint);
  }
  return exitCode & 0xff;
}

function jobOf(
  simulator: Simulator,
  { files: [main, ...others], switches, layout, programArguments }: MarsOptions,
): Job {
  const host = new DiskHost();
  const path = normalisePath(main);
  const content = host.read(path);
  if (!content) throw new UsageError(`${main} is not a file`);
  const home = dirname(path);
  const inProject = (name: string): boolean =>
    PROJECT_EXTENSIONS.includes(extensionOf(name)) && name !== basename(path) && !isFolder(join(home, name));
  const link = [
    ...(switches.has("p") ? readdirSync(home).filter(inProject).sort() : []),
    ...others.map((other) => normalisePath(relative(home, other))),
  ];
  const options = {
    // On the command line no tools are attached.
    host: "console",
    ...simulator.ownOptions(switches),
    startAtMain: switches.has("sm"),
    pseudoInstructions: !switches.has("np"),
    warningsAreErrors: switches.has("we"),
    selfModifying: switches.has("smc"),
    memoryLayout: layout,
    arguments: programArguments,
    link,
  };
  return loadJob({ machine: simulator.machine, path, options, seed: DEFAULT_SEED }, content, host);
}

function assemble(job: Job, tell: Tell): Program {
  const program = build(job);
  const report = (diagnostics: Diagnostic[]): string =>
    diagnostics.map((each) => diagnosticLine(each, job.path)).join("");
  const errors = ({ diagnostics }: Program): Diagnostic[] => diagnostics.filter(({ severity }) => severity === "error");
  if (!program.ok) {
    // Under `we`, MARS still calls a warning a warning.
    const lenient = job.options.warningsAreErrors
      ? build({ ...job, options: { ...job.options, warningsAreErrors: false } })
      : program;
    const isError = ({ file, line }: Diagnostic): boolean =>
      errors(lenient).some((each) => each.file === file && each.line === line);
    tell(
      `${report(errors(program).map((each) => (isError(each) ? each : { ...each, severity: "warning" })))}\n${TERMINATED}`,
    );
  } else if (program.diagnostics.length > 0) {
    // We warn of more than MARS does. Its own warnings are those that `we` turns into errors.
    const strict = errors(build({ ...job, options: { ...job.options, warningsAreErrors: true } }));
    if (strict.length > 0) tell(report(strict.map((each) => ({ ...each, severity: "warning" }))));
  }
  if (program.diagnostics.length > 0) advise(formatDiagnostics(program.diagnostics, program.sources, job.path));
  return program;
}

async function simulate(
  { exitServices, closingServices, breakWord }: Simulator,
  emulator: Emulator,
  { stepLimit }: MarsOptions,
  showResults: () => void,
): Promise<{ stop: Stop; ending: Ending; closedOutput: boolean }> {
  const called = new Set<number>();
  emulator.observe({
    event(event) {
      if (event.kind === "call") called.add(event.number);
    },
  });
  const breaks = emulator.program.sourceMap
    .map(({ address }) => address)
    .filter((address) => breakWord !== undefined && wordAt(emulator, address) === breakWord);
  if (breaks.length > 0) emulator.observe({ stopsAt: (address) => breaks.includes(address), onlyAt: breaks });

  const stop = await runWithStdio(emulator, {
    target: Number.POSITIVE_INFINITY,
    onFrame: limitSteps(emulator, stepLimit),
    passesBreakpoint() {
      if (stepLimit > 0 && emulator.instructions >= stepLimit) return false;
      showResults();
      return true;
    },
  });
  const calledOneOf = (services: readonly number[]): boolean => services.some((number) => called.has(number));
  const ending = endingOf(stop, calledOneOf(exitServices), stepLimit, emulator.instructions);
  return { stop, ending, closedOutput: ending !== "step limit" && calledOneOf(closingServices) };
}

function endingOf({ reason, fault }: Stop, calledExit: boolean, stepLimit: number, steps: number): Ending {
  const ranOff = (reason === "exited" && !calledExit) || fault?.kind === "bad-pc";
  const atLimit = reason === "breakpoint" || reason === "halted" || (ranOff && steps === stepLimit);
  if (stepLimit > 0 && atLimit) return "step limit";
  if (fault) return "fault";
  if (reason === "halted") return "endless";
  return ranOff ? "dropped off" : "exit";
}

/** Returns the exit code of a run that went wrong. */
function tellEnding(
  simulator: Simulator,
  emulator: Emulator,
  ending: Ending,
  { stepLimit, runErrorCode }: MarsOptions,
  tell: Tell,
): number | undefined {
  const { fault } = emulator;
  if (ending === "fault" && fault) {
    tell(simulator.faultReport(emulator, fault));
    advise(explainFault(emulator));
    return runErrorCode;
  }
  if (ending === "endless") {
    say(`${emulator.job.path}: stopped at a jump to itself, where ${simulator.name} would run for ever`);
    return runErrorCode;
  }
  const farewell =
    ending === "step limit" ? `when maximum step limit ${stepLimit} reached.` : simulator.farewells[ending];
  if (farewell) tell(`\nProgram terminated ${farewell}`);
  return undefined;
}

/** Returns what to call after each frame. Counting instructions one by one is slow, so it waits for the last frame. */
function limitSteps(emulator: Emulator, limit: number): (() => void) | undefined {
  if (limit === 0) return undefined;
  let counting = false;
  const check = (): void => {
    if (counting || limit - emulator.instructions > emulator.machine.description.cyclesPerFrame) return;
    counting = true;
    emulator.observe({ stopsAt: () => emulator.instructions >= limit });
  };
  check();
  return check;
}

function* resultLines(
  simulator: Simulator,
  emulator: Emulator,
  { registers, ranges, format, switches, layout }: MarsOptions,
): Generator<string> {
  const brief = switches.has("b");
  if (simulator.blankLine) yield "";
  yield* registers.flatMap((register) => simulator.registerLine(emulator, register, format, brief) ?? []);
  for (const range of ranges) yield* memoryLines(emulator, range, simulator.layoutOf(layout), format, brief);
}

/** Our fuller account is for a person at a terminal. A script gets only what the simulator would give it. */
function advise(text: string): void {
  if (process.stderr.isTTY) say(text);
}
