/** The moves that a search may make. Each lasts whole frames, so that a spec can repeat it exactly. */
import type { Emulator } from "../emulator/emulator.ts";
import { keyNamed } from "../emulator/names.ts";
import type { Spec } from "../spec/spec.ts";

export interface Move {
  key?: string;
  /** For a console that is waiting. */
  text?: string;
  /** Frames with the key down, and then frames with no key. */
  down: number;
  up: number;
}

/** The lists hold numbers of `moves`. `taps` and `holds` have the same keys in the same order. */
export interface Repertoire {
  moves: Move[];
  /** The first is as long as a tap. */
  pauses: number[];
  taps: number[];
  holds: number[];
  texts: number[];
  /** The keys are a spec's controls, so all of them are known to matter. */
  keysAreKnown: boolean;
}

const LONG_PAUSE_TAPS = 8;
const ANSWER_FRAMES = 5;
const MOST_FROM_SOURCE = 60;
/** A larger number often makes a right program count for longer than a hang is waited for. */
const LARGEST_NUMBER = 99_999;
const USUAL_NUMBERS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, -1, -7, 13, 50, 100, 255, 256, 1000];
const USUAL_LINES = ["", "hello", "Two words", "x".repeat(100)];
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export function repertoireOf(emulator: Emulator, controls: Spec["controls"]): Repertoire {
  const { description, console } = emulator.machine;
  const { tapMs, clockHz, cyclesPerFrame, keyboard } = description;
  const framesOf = (ms: number): number => Math.max(1, Math.ceil((ms * clockHz) / 1000 / cyclesPerFrame - 0.01));
  const given = Object.values(controls).map(({ key, hold = tapMs }) => ({ key: keyNamed(description, key), hold }));
  const keys = given.length > 0 ? given : description.keys.map((key) => ({ key, hold: tapMs }));
  const moves: Move[] = [];
  const add = (move: Move): number => moves.push(move) - 1;

  const pauses = [framesOf(tapMs), 1, LONG_PAUSE_TAPS * framesOf(tapMs)].map((up) => add({ down: 0, up }));
  // A program that polls can tell two taps from one only if the key is up between them.
  const gap = (hold: number): number => (keyboard === "switches" ? framesOf(hold) : given.length > 0 ? 0 : 1);
  const taps = keys.map(({ key, hold }) => add({ key, down: framesOf(hold), up: gap(hold) }));
  // Holds of one key join up, so a run of them is one long hold.
  const holds = keys.map(({ key, hold }) => add({ key, down: framesOf(hold), up: 0 }));
  const answers = console && !console.closed ? answersFor(emulator) : [];
  const texts = answers.map((text) => add({ text, down: 0, up: ANSWER_FRAMES }));
  return { moves, pauses, taps, holds, texts, keysAreKnown: given.length > 0 };
}

export function keysIn(path: readonly number[], { moves }: Repertoire): string[] {
  return [...new Set(path.flatMap((move) => moves[move].key ?? []))];
}

/** Usual input, and the numbers and words in the source, since input is often compared with those. */
function answersFor({ program }: Emulator): string[] {
  const source = Object.values(program.sources).join("\n");
  const some = <Item>(items: Item[]): Item[] => [...new Set(items)].slice(0, MOST_FROM_SOURCE);
  const constants = some(Array.from(source.matchAll(/\b(?:0x[\da-f]+|\d+)\b/gi), ([text]) => Number(text)));
  const numbers = constants.filter((each) => Math.abs(each) <= LARGEST_NUMBER).flatMap((n) => [n - 1, n, n + 1, -n]);
  const words = some(Array.from(source.matchAll(/"(\w{1,20})(?:\\n)?"|'([ -~])'/g), (match) => match[1] ?? match[2]));
  const lines = [...USUAL_NUMBERS, ...numbers, ...USUAL_LINES, ...words, ...LETTERS].map((each) => `${each}\n`);
  const characters = [...LETTERS, ..."0123456789", ...words.filter((each) => each.length === 1)];
  return [...new Set([...lines, ...characters])];
}
