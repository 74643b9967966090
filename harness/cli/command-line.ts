import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { listOf } from "../../cores/support/suggest.ts";
import { UsageError } from "../errors.ts";
import { backendOf, MACHINE_IDS } from "../program/machines.ts";
import { packageVersion, shippedSpecs } from "./io/package.ts";
import { EXIT, say } from "./io/terminal.ts";

function numberFrom(min: number, max: number, whole = true): (text: string) => number {
  return (text) => {
    const number = text.trim() ? Number(text) : Number.NaN;
    if (number >= min && number <= max && (!whole || Number.isInteger(number))) return number;
    throw new InvalidArgumentError(
      `It must be a ${whole ? "whole " : ""}number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : " up"}.`,
    );
  };
}

function collect(item: string, items: string[] = []): string[] {
  return [...items, item];
}

function lineRange(text: string): [number, number] {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (first === undefined) throw new InvalidArgumentError("Give a line, or two lines as in 100-160.");
  return [Number(first), Number(last)];
}

function addSetting(text: string, settings: Record<string, string> = {}): Record<string, string> {
  const split = text.indexOf("=");
  if (split < 1) throw new InvalidArgumentError("It must be option=value.");
  return { ...settings, [text.slice(0, split)]: text.slice(split + 1) };
}

function machineOptions(): string {
  const describe = (id: string): string[] => {
    const { title, options } = backendOf(id);
    const lines = Object.entries(options).map(([name, info]) => {
      const choices = info.type === "choice" ? `[${info.choices.join("|")}] ` : "";
      return `    ${name.padEnd(20)}${choices}${info.help}`;
    });
    return [`  ${id}: ${title}`, ...lines];
  };
  return ["", "Machines, and their options for --set:", ...MACHINE_IDS.flatMap(describe)].join("\n");
}

/** Commands load their code when they run, so that each starts quickly. */
function defineCommands(finish: (exitCode: number) => void): Command {
  const root = new Command("retrobench")
    .description("Play, test, debug and grade programs on emulated retro hardware.")
    .version(packageVersion())
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError("(--help shows the usage)")
    .addHelpText(
      "after",
      () => `
A SPEC is a YAML file of tests, or the name of a shipped one: ${listOf([...shippedSpecs().keys()], "or")}.
Exit codes: 0 success, 1 a test failed or the program faulted, 2 an error in the command, spec or source.
\`run\` returns the program's own exit code.

Examples:
  retrobench                                        play the shipped games
  retrobench run lab1.s                             run a MARS program on this terminal
  retrobench run snake --frames 100 --screenshot snake.png
  retrobench test mips-tetris --program mine.s --tag rules
  retrobench grade mips-tetris-lab submissions/ --csv grades.csv`,
    );
  const command = (usage: string, description: string, isDefault = false): Command =>
    root
      .command(usage, { isDefault })
      .description(description)
      .addOption(new Option("-m, --machine <id>", "the machine (default: detected from the file)").choices(MACHINE_IDS))
      .option("--set <option=value>", "set a machine option; may be repeated", addSetting)
      .option(
        "--seed <n>",
        "the seed of the machine's random numbers (default: the spec's, or 1)",
        numberFrom(0, 0xffffffff),
      )
      .addHelpText("after", machineOptions);
  const anyCount = numberFrom(0, Number.MAX_SAFE_INTEGER);
  const program = ["--program <file>", "use this program instead of the spec's"] as const;
  const original = (more = ""): Option =>
    new Option("--original", `download the spec's original game, and use it${more}`).conflicts("program");
  const tag = ["--tag <tag>", "only scenarios with this tag; may be repeated", collect] as const;
  const jobs = (usual = "one for each core"): Option =>
    new Option("--jobs <n>", `how many threads to use (default: ${usual})`).argParser(numberFrom(1, 256));

  command("serve [spec|program...]", "show programs in the viewer, and reload them when they are saved", true)
    .option(...program)
    .addOption(original())
    .option("--scenario <name>", "open where this scenario fails or ends")
    .option("--port <n>", "the port on 127.0.0.1 (default: 2611, or the next free one)", numberFrom(0, 65535))
    .option("--open", "open the browser too")
    .action(async (names, flags) => finish(await (await import("./commands/serve.ts")).serve(names, flags)));

  command("run <spec|program>", "run a program, with its console on standard input and output")
    .option(...program)
    .addOption(original())
    .addOption(new Option("--frames <n>", "stop after n frames").argParser(anyCount).conflicts(["cycles", "ms"]))
    .addOption(
      new Option("--cycles <n>", "stop after n cycles (default: 10^9, or 10 seconds for a game)")
        .argParser(anyCount)
        .conflicts("ms"),
    )
    .option(
      "--ms <n>",
      "stop after n milliseconds of the machine's time",
      numberFrom(0, Number.MAX_SAFE_INTEGER, false),
    )
    .addOption(
      new Option("--scenario <name>", "play one of the spec's scenarios").conflicts(["frames", "cycles", "ms"]),
    )
    .option("--screenshot <file.png>", "save the last picture")
    .option("--gif <file.gif>", "save an animation of the run (default: of the first scenario that presses a key)")
    .option("--wav <file.wav>", "save the sound of the run (default: its first ten seconds)")
    .option("--save <file>", "save the Spectrum's last state (.sna, .z80, .szx or .scr), or the DCPU-16's disk (.img)")
    .option("--dir <folder>", "let the program read and write files in this folder")
    .option("--pipeline [settings]", "report on a five-stage pipeline, as in forwarding=false,branches=2-bit")
    .option("--cache [settings]", "report on a cache, as in size=1024,block=16,ways=2")
    .option("--check", "look for likely mistakes, such as a register that is used before it is set")
    .option("--trace", "list every instruction on standard error")
    .option("--json", "print the result and the console output as JSON")
    .action(async (name, flags) => finish(await (await import("./commands/run.ts")).run(name, flags)));

  command("test [spec|folder...]", "run the scenarios of specs (default: the shipped ones)")
    .option(...program)
    .addOption(original(" (default tag: rules)"))
    .option(...tag)
    .option("--grep <text>", "only scenarios with this in their name")
    .option("--update", "save the expected pictures (PNG files) instead of checking them")
    .option("--coverage", "show which lines of the program never ran")
    .option("--junit <file>", "write JUnit XML")
    .option("--json", "print the results as JSON")
    .option("--watch", "run again whenever a file changes")
    .addOption(jobs())
    .action(async (names, flags) => finish(await (await import("./commands/test.ts")).test(names, flags)));

  command("mutate <spec>", "make small changes to the program, and list those that no scenario notices")
    .option(...program)
    .option(...tag)
    .option("--lines <first-last>", "change only these lines, as in 100-160", lineRange)
    .option("--sample <n>", "change only n lines, spread evenly over the program", numberFrom(1, 1_000_000))
    .option("--json", "print the results as JSON")
    .addOption(jobs())
    .action(async (name, flags) => finish(await (await import("./commands/mutate.ts")).mutate(name, flags)));

  command("explore <spec|program>", "play automatically, to find faults, hangs and broken rules, or to reach a goal")
    .option("--program <file>", "explore this program, and compare it with the spec's own")
    .addOption(original())
    .option("--reach <yaml>", 'find a play that meets these expectations, as in "{ status: halted }"')
    .option("--maximize <expression>", 'find the play with the highest value of this, as in "[score]"')
    .addOption(
      new Option("--seconds <n>", "search for n seconds of real time (default: 30)")
        .argParser(numberFrom(0.1, 86_400, false))
        .conflicts("moves"),
    )
    .option("--moves <n>", "search for n moves; this gives the same result every time", numberFrom(1, 2 ** 40))
    .option("--out <file.yaml>", "write what is found to this spec (default: NAME-found.yaml)")
    .option("--cover <file.yaml>", "write a few scenarios that run every line that was reached")
    .option("--json", "print the results as JSON")
    .addOption(jobs("one for each core, while they fit in 1 GB of memory"))
    .action(async (name, flags) => finish(await (await import("./commands/explore.ts")).explore(name, flags)));

  command("grade <spec> <folder>", "grade a folder or zip of submissions (default output: grades.csv and grades.html)")
    .option("--csv <file>", "write a row for each student")
    .option("--html <file>", "write a report with failures and screenshots")
    .option("--gradescope <file>", "grade the folder as one submission, and write Gradescope's results.json")
    .option("--feedback <folder>", "write a page of feedback for each student")
    .option("--gradebook <file>", "write a CSV file that the course system imports")
    .addOption(
      new Option("--system <name>", "the course system (default: detected from the submissions)").choices([
        "canvas",
        "moodle",
        "blackboard",
        "brightspace",
      ]),
    )
    .option("--fill <file>", "make the gradebook by filling in this export from the course system")
    .option("--column <title>", "the assignment's column in the gradebook (default: the spec's title)")
    .option("--similarity <file>", "write a report of similar submissions")
    .option("--starter <file>", "starter code for --similarity to ignore; may be repeated", collect)
    .option(
      "--code-page <page>",
      "the encoding of file names that are not UTF-8, as in 850, 866 or gbk (default: guessed)",
    )
    .option("--json", "print the grades as JSON")
    .option(
      "--timeout <seconds>",
      "real time allowed for one file; a slower file is run once more, with four times as long",
      numberFrom(0.1, 86_400, false),
      60,
    )
    .addOption(jobs())
    .action(async (spec, folder, flags) => finish(await (await import("./grade/grade.ts")).grade(spec, folder, flags)));

  root
    .command("students-copy <spec>")
    .description("write a copy of a spec for students, without the model answer or hidden scenarios")
    .option("--out <file>", "where to write it (default: NAME-students.yaml)")
    .option("--starter <file>", "the starter code to put in the copy")
    .action(async (spec, flags) =>
      finish(await (await import("./commands/students-copy.ts")).writeStudentsCopy(spec, flags)),
    );

  command("compare [name|file...]", "measure programs side by side (default: the shipped comparisons)")
    .option("--csv <file>", "write a row for each program")
    .option("--line <file:line>", "list the instructions that each compiled program has for this source line")
    .option("--json", "print the figures as JSON")
    .action(async (names, flags) => finish(await (await import("./commands/compare.ts")).compare(names, flags)));

  command("gdb <spec|program>", "let GDB debug a MIPS or RISC-V program, forwards and backwards")
    .option(...program)
    .option("--port <n>", "the port on 127.0.0.1 (default: 1234, or the next free one)", numberFrom(0, 65535))
    .action(async (name, flags) => finish(await (await import("./commands/gdb.ts")).gdb(name, flags)));

  command("asm <program>", "assemble a program, and report its errors")
    .option("-o, --output <file>", "write a raw binary, or a .tap, .sna or .z80 file")
    .option("--listing", "print the source beside its addresses and machine code")
    .action(async (name, flags) => finish(await (await import("./commands/asm.ts")).asm(name, flags)));

  command("disasm <binary>", "print source that assembles to the same binary")
    .option("-o, --output <file>", "write the source to a file")
    .action(async (name, flags) => finish(await (await import("./commands/asm.ts")).disasm(name, flags)));

  const standIn = (name: string, jar: string): Command =>
    root
      .command(`${name} [arguments...]`)
      .description(`replace \`java -jar ${jar}\` in grading scripts; \`retrobench ${name} h\` lists the options`)
      .helpOption(false)
      .allowUnknownOption()
      .passThroughOptions();
  standIn("mars", "Mars.jar").action(async (args) => finish(await (await import("./mars/mars.ts")).mars(args)));
  standIn("rars", "rars.jar").action(async (args) => finish(await (await import("./mars/rars.ts")).rars(args)));
  return root;
}

/** Does what the arguments ask, and gives the exit code. */
export async function runCommandLine(args: readonly string[]): Promise<number> {
  let exitCode: number = EXIT.fine;
  try {
    await defineCommands((code) => (exitCode = code)).parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof UsageError) say(error.message);
    else if (!(error instanceof CommanderError)) throw error;
    return error instanceof CommanderError && error.exitCode === 0 ? EXIT.fine : EXIT.usage;
  }
}
