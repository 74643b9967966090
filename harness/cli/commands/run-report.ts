/** What `run` tells the user, besides the program's own output. */
import { pathBeside } from "../../../cores/support/files.ts";
import { hexDigits, plural } from "../../../cores/support/numerals.ts";
import { printable } from "../../../cores/support/printable.ts";
import { describeFinding, type Finding } from "../../checks/findings.ts";
import type { Emulator, Stop } from "../../emulator/emulator.ts";
import { showPlace } from "../../program/file-line.ts";
import { say } from "../io/terminal.ts";

const SHOWN_WARNINGS = 20;

/** Starts on a new line, if the program's output has left one open. */
export function sayAfterOutput({ console }: Emulator, text: string): void {
  say(console === "" || console.endsWith("\n") ? text : `\n${text}`);
}

/** Says each of the machine's warnings once, as it comes. */
export function sayWarnings(emulator: Emulator): void {
  const warned = new Set<string>();
  emulator.observe({
    event(happened) {
      if (happened.kind !== "warning" || warned.size >= SHOWN_WARNINGS || warned.has(happened.message)) return;
      warned.add(happened.message);
      const span = happened.address === undefined ? undefined : emulator.source.spanAt(happened.address);
      say(`${span ? showPlace(span) : emulator.job.path}: warning: ${happened.message}`);
    },
  });
}

export function sayGuessedWiring({ machine, job }: Emulator): void {
  const guesses = machine.describeWiring?.().parts.flatMap(({ guess }) => guess ?? []) ?? [];
  if (guesses.length > 0)
    say(`${job.path}: worked out this wiring:\n${guesses.map((guess) => `  - ${guess}`).join("\n")}`);
}

export function describeChecks({ job, source }: Emulator, findings: readonly Finding[]): string {
  const lines = findings.flatMap((finding) => [
    describeFinding({ ...finding, file: pathBeside(job.path, finding.file) }),
    ...[finding.cause ?? [], finding]
      .flat()
      .map(({ file, line }) => `${String(line).padStart(6)} | ${printable(source.line(file, line).text.trim())}`),
  ]);
  const total = findings.length > 0 ? plural(findings.length, "likely mistake") : "nothing";
  return [...lines, `the checks found ${total}`].join("\n");
}

export function runAsData(emulator: Emulator, stop: Stop): object {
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

export function describeStop(emulator: Emulator, { reason }: Stop, byDefault: boolean): string {
  const { cycles, instructions, ms, machine } = emulator;
  const state = { halted: "halted", input: "waiting for input" }[reason as string] ?? "still running";
  const lines = [
    `${state} after ${plural(cycles, "cycle")} (${plural(instructions, "instruction")}, ${(ms / 1000).toFixed(3)} s of virtual time)`,
  ];
  if (reason === "budget" && byDefault)
    lines.push("to run for longer, add --frames, --ms or --cycles; to see the screen, use `retrobench serve`");
  const registers = machine.cpu?.architecture.registers ?? [];
  const mainGroup = registers.find(({ group }) => group)?.group;
  const values = (reason === "halted" ? registers : [])
    .filter(({ group }) => group === mainGroup)
    .map(({ name, label, bits }) => `${label}=${hexDigits(emulator.register(name), Math.ceil(bits / 4))}`);
  if (values.length > 0) lines.push(values.join(" "));
  return lines.join("\n");
}
