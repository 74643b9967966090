/**
 * The marks of a run so far, so that it can go on after an interruption. It is lines of JSON: a header, and then a line
 * for each submission. A line's key is a digest of all that its marks rest on, so no mark outlives a change.
 */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { bytesOf, type Content } from "../../cores/support/files.ts";
import { ifPossible } from "../if-possible.ts";
import type { Assignment } from "./assignment.ts";
import type { Contents } from "./contents.ts";
import type { Marks } from "./grade.ts";

export const JOURNAL_HEADER = `${JSON.stringify({ format: "retrobench-grading", version: 1 })}\n`;

export class Journal {
  private readonly known: ReadonlyMap<string, Marks>;
  private readonly basis: string;
  private readonly append: (line: string) => void;

  /** `build` differs between builds of Retrobench. `earlier` is ignored if it has another version's header. */
  constructor(assignment: Assignment, build: Content, earlier: string, append: (line: string) => void) {
    const { path, overrides, contents } = assignment;
    const found = [...contents].flatMap(([name, content]) => (content === undefined ? [] : [name, content]));
    this.basis = digestOf([build, JSON.stringify([path, overrides]), ...found]);
    this.append = append;
    this.known = new Map(readJournal(earlier));
  }

  keyOf({ files, documents, problems }: Contents, hasScreenshots: boolean): string {
    return digestOf([this.basis, JSON.stringify([documents, problems, hasScreenshots]), ...[...files].flat()]);
  }

  /** Only from an earlier run. */
  find(key: string): Marks | undefined {
    return this.known.get(key);
  }

  add(key: string, marks: Marks): void {
    // The line break in front ends a line that an interruption has cut short.
    this.append(`\n${JSON.stringify({ key, marks })}`);
  }
}

export function readJournal(text: string): [string, Marks][] {
  if (!text.startsWith(JOURNAL_HEADER)) return [];
  return text.split("\n").flatMap((line): [string, Marks][] => {
    const { key, marks } = ifPossible(() => JSON.parse(line)) ?? {};
    return typeof key === "string" && Array.isArray(marks?.scenarios) ? [[key, marks]] : [];
  });
}

function digestOf(parts: readonly Content[]): string {
  const hash = sha256.create();
  for (const bytes of parts.map(bytesOf)) hash.update(bytesOf(`${bytes.length}:`)).update(bytes);
  return bytesToHex(hash.digest());
}
