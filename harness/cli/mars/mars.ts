import { readdirSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Diagnostic } from "../../../cores/asm/diagnostics.ts";
import type { Program } from "../../../cores/backend.ts";
import { contains, LAYOUTS } from "../../../cores/mars/memory-map.ts";
import { extensionOf, NO_FILES, normalisePath } from "../../../cores/support/files.ts";
import { Emulator } from "../../emulator/emulator.ts";
import { explainFault } from "../../emulator/fault-report.ts";
import { formatDiagnostics, UsageError } from "../../errors.ts";
import { loadJob } from "../../program/file-set.ts";
import { build, DEFAULT_SEED, type Job } from "../../program/job.ts";
import { DiskHost, GuestFolder, guestFiles, isFolder, saveGuestFiles } from "../io/disk.ts";
import { runWithStdio } from "../io/stdio.ts";
import { EXIT, print, say } from "../io/terminal.ts";
import { dump } from "./dump.ts";
import { type MarsOptions, parseMarsOptions } from "./options.ts";
import { BANNER, diagnosticLine, faultLine, memoryLines, registerText, TERMINATED } from "./report.ts";

const HELP = `Usage: retrobench mars [OPTIONS] FILE... [pa ARGUMENT...]

Stands in for \`java -jar Mars.jar\` in grading scripts, with MARS 4.5's options, output and exit codes.

  nc                no banner                       a       assemble only
  me                messages go to stderr           p       assemble every .asm and .s file in FILE's folder
  ae<n>, se<n>      exit code for an assembly       sm      start at a global main
                    error, a run-time error         db      delay slots
  <n>               stop after n instructions       np      no pseudo-instructions
  ic                print an instruction count      we      warnings are errors
  t0, $8, f12       print a register at the end     smc     self-modifying code
  <from>-<to>       print memory at the end         b       print values without their names
  hex, dec, ascii   how values are printed
  mc LAYOUT         Default, CompactDataAtZero or CompactTextAtZero
  dump SEGMENT FORMAT FILE
                    write .text, .data or <from>-<to> as Binary, HexText, BinaryText, AsciiText, HEX or SegmentWindow
  --dir FOLDER      the only folder in which the program can open files`;

const PROJECT_EXTENSIONS = [".asm", ".s"];
const EXIT_SERVICES = [10, 17];

/** Where MARS's own messages go. */
type Tell = (line: string) => void;

/** `retrobench mars`. Returns the exit code. */
export async function mars(args: string[]): Promise<number> {
  if (args.length === 0 || (args.length === 1 && ["h", "-h", "--help"].includes(args[0]))) {
    print(HELP);
    return EXIT.fine;
  }
  const options = parseMarsOptions(args);
  const tell: Tell = options.switches.has("me") ? say : print;
  if (!options.switches.has("nc")) tell(BANNER);
  for (const complaint of options.complaints) tell(complaint);
  if (!options.ok || options.files.length === 0) return EXIT.fine;

  const folder = options.folder === undefined ? undefined : new GuestFolder(options.folder);
  const job = jobOf(options);
  const disk = guestFiles(folder, NO_FILES, "a program can open files only inside --dir");
  const program = assemble(job, tell);
  const emulator = program.ok ? await Emulator.start(job, false, disk) : undefined;
  let exitCode: number = emulator ? EXIT.fine : options.assemblyErrorCode;
  if (emulator && !options.switches.has("a")) {
    exitCode = await simulate(emulator, options, tell);
    showResults(emulator, options, tell);
    saveGuestFiles(emulator.machine, folder);
  }
  for (const wanted of options.dumps) {
    const complaint = dump(wanted, emulator, LAYOUTS[options.layout]);
    if (complaint) tell(complaint);
  }
  return exitCode & 0xff;
}

function jobOf({ files: [main, ...others], switches, layout, programArguments }: MarsOptions): Job {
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
    // On the command line MARS has no tools attached.
    host: "console",
    delaySlots: switches.has("db"),
    startAtMain: switches.has("sm"),
    pseudoInstructions: !switches.has("np"),
    warningsAreErrors: switches.has("we"),
    selfModifying: switches.has("smc"),
    memoryLayout: layout,
    arguments: programArguments,
    link,
  };
  return loadJob({ machine: "mips", path, options, seed: DEFAULT_SEED }, content, host);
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

async function simulate(emulator: Emulator, options: MarsOptions, tell: Tell): Promise<number> {
  const { stepLimit, runErrorCode } = options;
  const { text } = LAYOUTS[options.layout];
  let calledExit = false;
  emulator.observe({
    event(event) {
      if (event.kind === "call" && EXIT_SERVICES.includes(event.number)) calledExit = true;
    },
  });

  // MARS counts fetches from user text, but not one that repeats the last.
  let [fetches, lastFetch] = [0, -1];
  const fetch = (address: number): void => {
    if (!contains(text, address) || address === lastFetch) return;
    lastFetch = address;
    fetches++;
  };
  if (options.switches.has("ic")) emulator.observe({ execute: fetch });

  const stop = await runWithStdio(emulator, {
    target: Number.POSITIVE_INFINITY,
    onFrame: limitSteps(emulator, stepLimit),
  });
  const ranOff = (stop.reason === "exited" && !calledExit) || stop.fault?.kind === "bad-pc";
  const atLimit =
    stop.reason === "breakpoint" || stop.reason === "halted" || (ranOff && emulator.instructions === stepLimit);
  let exitCode = stop.exitCode ?? EXIT.fine;
  if (stepLimit > 0 && atLimit) {
    tell(`\nProgram terminated when maximum step limit ${stepLimit} reached.`);
  } else if (stop.fault) {
    tell(`${faultLine(emulator, stop.fault)}\n${TERMINATED}`);
    advise(explainFault(emulator));
    exitCode = runErrorCode;
  } else if (stop.reason === "halted") {
    say(`${emulator.job.path}: stopped at a jump to itself, where MARS would run for ever`);
    exitCode = runErrorCode;
  } else if (ranOff) {
    fetch(emulator.cpu.pc);
  }
  if (options.switches.has("ic")) tell(`\n${fetches}`);
  return exitCode;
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

function showResults(
  emulator: Emulator,
  { registers, ranges, format, switches, layout }: MarsOptions,
  tell: Tell,
): void {
  const brief = switches.has("b");
  tell("");
  for (const { label, name } of registers) tell(`${brief ? "" : `${label}\t`}${registerText(emulator, name, format)}`);
  for (const range of ranges)
    for (const line of memoryLines(emulator, range, LAYOUTS[layout], format, brief)) tell(line);
}

/** Our fuller account is for a person at a terminal. A script gets only what MARS would give it. */
function advise(text: string): void {
  if (process.stderr.isTTY) say(text);
}
