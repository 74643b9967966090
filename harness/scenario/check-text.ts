/** Checks of text: the console, the files that a program wrote, and the characters on its screen. */
import { RE2JS } from "re2js";
import { getOrAdd } from "../../cores/support/collections.ts";
import { normalisePath } from "../../cores/support/files.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { decodeText } from "../../cores/support/text.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { messageOf, UsageError } from "../errors.ts";
import { type Expectations, flatten, type TextCheck } from "../spec/expectations.ts";
import { asList } from "../spec/fields.ts";
import type { Rule } from "../spec/spec.ts";
import { expectationsIn, type Step, type Written } from "../spec/steps.ts";
import { canEqual, firstDifference, type Piece, piecesOf, plainForm, withoutPrompts } from "./loose-text.ts";
import type { Mismatch } from "./results.ts";

const SHOWN_CHARACTERS = 600;
const SHOWN_FILES = 24;

/** The last verdict of each check on a console, which a wait asks for again and again. */
const verdicts = new WeakMap<Emulator, WeakMap<TextCheck, { moment: string; mismatches: Mismatch[] }>>();

export function checkConsole(emulator: Emulator, given: string | TextCheck): Iterable<Mismatch> {
  if (typeof given === "string") return checkText("the console", emulator.console, given);
  const { console } = emulator.machine;
  const moment = `${console?.written} ${console?.pending.length} ${emulator.status}`;
  const known = getOrAdd(verdicts, emulator, () => new WeakMap());
  const last = known.get(given);
  if (last?.moment === moment) return last.mismatches;
  const pieces = promptedOutput(emulator, given.ignore);
  const mismatches = [...checkText("the console", pieces ? withoutPrompts(pieces) : emulator.console, given, pieces)];
  known.set(given, { moment, mismatches });
  return mismatches;
}

export function consoleText(emulator: Emulator, ignore?: readonly string[]): string {
  const pieces = promptedOutput(emulator, ignore);
  return pieces ? withoutPrompts(pieces) : emulator.console;
}

function promptedOutput({ machine, status }: Emulator, ignore: readonly string[] = []): Piece[] | undefined {
  return machine.console && ignore.includes("prompts") ? piecesOf(machine.console, status === "input") : undefined;
}

function* checkText(
  subject: string,
  actual: string,
  given: string | TextCheck,
  pieces: Piece[] = [{ text: actual }],
): Generator<Mismatch> {
  const check = typeof given === "string" ? { equals: given } : given;
  const { equals, ignore = [] } = check;
  if (equals !== undefined && !canEqual(pieces, equals, ignore)) {
    const ignoring = ignore.length > 0 ? ` (ignoring ${listOf(ignore, "and")})` : "";
    const word = ignore.includes("spacing") ? firstDifference(actual, equals, ignore) : undefined;
    const [found, wanted] = [actual, equals].map((each) => (ignore.includes("case") ? each.toLowerCase() : each));
    let same = 0;
    while (same < wanted.length && found[same] === wanted[same]) same++;
    const lines = actual.slice(0, same).split("\n");
    const from = Math.max(0, same - SHOWN_CHARACTERS / 2);
    yield {
      message: `${subject} ${word ?? `differs from line ${lines.length}, column ${lines[lines.length - 1].length + 1}`}${ignoring}`,
      expected: quote(equals, from),
      actual: quote(actual, from),
    };
  }
  yield* checkParts(subject, actual, check, () => quote(actual, Math.max(0, actual.length - SHOWN_CHARACTERS)));
}

export function checkFile(emulator: Emulator, name: string, given: string | TextCheck): Iterable<Mismatch> {
  const text = writtenText(emulator, name);
  if (text !== undefined) return checkText(name, text, given);
  const names = [...(emulator.machine.writtenFiles?.().keys() ?? [])];
  return [
    { message: `the program has not written ${name}`, actual: names.slice(0, SHOWN_FILES).join(", ") || "no files" },
  ];
}

export function writtenText({ machine }: Emulator, name: string): string | undefined {
  const written = machine.writtenFiles?.();
  if (!written) throw new UsageError(`programs on the ${machine.description.title} write no files`);
  const bytes = written.get(normalisePath(name));
  return bytes && decodeText(bytes).text;
}

export function* checkScreenText(emulator: Emulator, given: NonNullable<Expectations["text"]>): Generator<Mismatch> {
  const rows = emulator.machine.display.text?.();
  if (!rows) throw new UsageError(`the screen of the ${emulator.machine.description.title} has no text to read`);
  const check = typeof given === "string" ? { contains: given } : given;
  const [left, top] = check.at ?? [0, 0];
  const area = rows.slice(top).map((row) => row.slice(left));
  const whole = area.map((row) => row.trimEnd()).join("\n");
  if (check.equals !== undefined) {
    const lines = check.equals.replace(/\n$/, "").split("\n");
    const found = lines.map((line, row) => (area[row] ?? "").padEnd(line.length).slice(0, line.length)).join("\n");
    const [expected, actual] = check.at ? [lines.join("\n"), found] : [check.equals.trim(), whole.trim()];
    if (expected !== actual)
      yield {
        message: `the screen has different text at (${left}, ${top})`,
        expected: quote(expected),
        actual: quote(actual),
      };
  }
  yield* checkParts("the screen", whole, check, () => whole.trimEnd() || "(no text)");
}

/** A class is graded with the same steps again and again. */
const soundSteps = new WeakSet<readonly Step[]>();

/** Throws `SourceErrors` at a step or a rule whose pattern does not compile. */
export function refuseBadPatterns(steps: readonly Step[], rules: readonly Rule[]): void {
  for (const rule of rules) compilePatterns(flatten(rule.expectations), rule);
  if (soundSteps.has(steps)) return;
  for (const step of steps) compilePatterns(expectationsIn([step]), step);
  soundSteps.add(steps);
}

function compilePatterns(all: readonly Expectations[], { file, path }: Written): void {
  for (const check of all.flatMap(({ console, text, files = {} }) => [console, text, ...Object.values(files)])) {
    if (typeof check !== "object" || check.matches === undefined) continue;
    try {
      RE2JS.compile(check.matches);
    } catch (error) {
      throw file.error(
        path,
        messageOf(error),
        "patterns use RE2's syntax, which has no back-references or look-around",
      );
    }
  }
}

function* checkParts(
  subject: string,
  text: string,
  { contains, matches, ignore = [] }: TextCheck,
  show: () => string,
): Generator<Mismatch> {
  const plain = contains === undefined ? "" : plainForm(text, ignore);
  for (const part of asList(contains)) {
    if (!plain.includes(plainForm(part, ignore)))
      yield { message: `${subject} does not contain ${JSON.stringify(part)}`, expected: quote(part), actual: show() };
  }
  if (matches === undefined) return;
  const pattern = RE2JS.compile(matches, ignore.includes("case") ? RE2JS.CASE_INSENSITIVE : 0);
  if (!pattern.test(ignore.includes("spacing") ? text.replace(/\s+/g, " ").trim() : text)) {
    yield { message: `${subject} does not match the pattern`, expected: `/${matches}/`, actual: show() };
  }
}

/** In quotes, a line each, so that spaces and line ends can be seen. */
function quote(text: string, from = 0): string {
  const part = text.slice(from, from + SHOWN_CHARACTERS);
  const lines = part.split(/(?<=\n)/).map((line) => JSON.stringify(line));
  return `${from > 0 ? "…" : ""}${lines.join("\n")}${from + part.length < text.length ? "…" : ""}`;
}
