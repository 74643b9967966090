/** Compares a program's output while ignoring spacing, case or prompts. */
import type { GuestConsole } from "../../cores/guest-console.ts";

/** A stretch of output. Only its last line before the program reads can be a prompt. */
export interface Piece {
  text: string;
  prompt?: "certain" | "possible";
}

/** Spacing matters only inside these: `1 2` is not `12`, but `Sum:5` is `Sum: 5`. */
const WORDS = /\p{L}+|\d+(?:\.\d+)?|\S/gu;

export function piecesOf(console: GuestConsole, isWaiting: boolean): Piece[] {
  const passages = console.transcript(console.text.length || 1).filter(({ kind }) => kind !== "unread");
  return passages.flatMap(({ kind, text }, index) => {
    if (kind !== "printed") return [];
    return index < passages.length - 1 || isWaiting ? splitPrompt(text) : [{ text }];
  });
}

function splitPrompt(printed: string): Piece[] {
  const start = printed.trimEnd().lastIndexOf("\n") + 1;
  const line = printed.slice(start);
  const asks = /[:?>]$/.test(line.trimEnd());
  // A line of numbers is a result.
  if (!asks && !/\p{L}/u.test(line)) return [{ text: printed }];
  const isCertain = asks || !(line.includes("\n") || /\d$/.test(line.trimEnd()));
  return [{ text: printed.slice(0, start) }, { text: line, prompt: isCertain ? "certain" : "possible" }];
}

export function withoutPrompts(pieces: readonly Piece[]): string {
  return pieces.map(({ text, prompt }) => (prompt === "certain" ? "" : text)).join("");
}

/** Two texts that differ only in what is ignored have the same plain form. */
export function plainForm(text: string, ignore: readonly string[]): string {
  const cased = ignore.includes("case") ? text.toLowerCase() : text;
  return ignore.includes("spacing") ? (cased.match(WORDS) ?? []).map((word) => ` ${word} `).join("") : cased;
}

/** Whether leaving out some of the prompts gives the expected text. */
export function canEqual(pieces: readonly Piece[], expected: string, ignore: readonly string[]): boolean {
  const wanted = plainForm(expected, ignore);
  let reached = new Set([0]);
  for (const { text, prompt } of pieces) {
    const plain = plainForm(text, ignore);
    const ends = [...reached].filter((at) => wanted.startsWith(plain, at)).map((at) => at + plain.length);
    reached = new Set(prompt ? [...reached, ...ends] : ends);
  }
  return reached.has(wanted.length);
}

/** The first word that is wrong, missing or extra. */
export function firstDifference(actual: string, expected: string, ignore: readonly string[]): string | undefined {
  const wanted = expected.match(WORDS) ?? [];
  let index = 0;
  for (const [word] of actual.matchAll(WORDS)) {
    const quoted = JSON.stringify(word.slice(0, 40));
    if (index === wanted.length) return `has an extra ${quoted} at the end`;
    if (plainForm(word, ignore) !== plainForm(wanted[index], ignore))
      return `has ${quoted} in the place of ${JSON.stringify(wanted[index])}`;
    index++;
  }
  return index < wanted.length ? `ends before ${JSON.stringify(wanted[index])}` : undefined;
}
