/** Tells which spec a program was written for, since nothing in a file says so. */
import type { Place } from "../asm/diagnostics.ts";
import { hex } from "../support/numerals.ts";
import { RING_ADDRESS, RING_WORDS } from "./devices/key-ring.ts";
import { BORDER_ADDRESS, FONT_ADDRESS } from "./devices/video.ts";
import { decodeWord } from "./encoding.ts";
import type { Version } from "./instructions.ts";

export interface Verdict {
  version: Version;
  /** Completes "because ...". */
  reason: string;
}

export const NO_EVIDENCE: Verdict = { version: "1.7", reason: "nothing in the program needs 1.1" };

/** What an assembly has seen that belongs to one spec. */
export class Clues {
  private readonly certain = new Map<Version, string>();
  private hardware: string | undefined;

  note(version: Version, feature: string, place: Place): void {
    if (!this.certain.has(version)) this.certain.set(version, `${lineOf(place)} uses ${feature}`);
  }

  /** A number that may be the address of the 1.1 machine's hardware. */
  noteAddress(address: number, place: Place): void {
    if (this.hardware) return;
    const part = hardwareAt(address);
    if (part) this.hardware = `${lineOf(place)} uses the ${part} at ${hex(address)}, and nothing needs 1.7`;
  }

  /** Anything from 1.7 wins, because programs that were ported to it often keep old habits. */
  verdict(): Verdict | undefined {
    const newer = this.certain.get("1.7");
    if (newer) return { version: "1.7", reason: newer };
    const older = this.certain.get("1.1") ?? this.hardware;
    return older ? { version: "1.1", reason: older } : undefined;
  }
}

function hardwareAt(address: number): string | undefined {
  if (address >= RING_ADDRESS && address < RING_ADDRESS + RING_WORDS) return "key ring";
  if (address === BORDER_ADDRESS) return "border colour";
  return address === FONT_ADDRESS ? "font" : undefined;
}

function lineOf({ file, line }: Place): string {
  return `line ${line} of ${file}`;
}

/** `SUB PC, 1`, `SET PC, POP`, `SET PC, label` and `JSR label`: hardly any program does without all four. */
const TELLTALES: Readonly<Record<Version, readonly number[]>> = {
  "1.1": [0x85c3, 0x61c1, 0x7dc1, 0x7c10],
  "1.7": [0x8b83, 0x6381, 0x7f81, 0x7c20],
};

export function countTelltales(version: Version, words: Uint16Array): number {
  return words.reduce((count, word) => count + Number(TELLTALES[version].includes(word)), 0);
}

const SAMPLE_WORDS = 64;

/** How far the start of an image reads as instructions, up to a limit. It settles what the telltales leave open. */
export function countLeadingCode(version: Version, words: Uint16Array): number {
  const end = Math.min(words.length, SAMPLE_WORDS);
  let at = 0;
  while (at < end) {
    const { info, size } = decodeWord(version, words[at]);
    if (!info) return at;
    at += size;
  }
  return end;
}

export function versionOfWords(words: Uint16Array): Verdict {
  const [older, newer] = [countTelltales("1.1", words), countTelltales("1.7", words)];
  if (older === newer) return NO_EVIDENCE;
  const version = older > newer ? "1.1" : "1.7";
  const counts = `${Math.max(older, newer)} against ${Math.min(older, newer)}`;
  return { version, reason: `its jumps, calls and returns are encoded as in ${version} (${counts})` };
}
