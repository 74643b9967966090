/** Finds submissions that share code, whatever their labels, registers and comments are. It has no part in any mark. */

import { WinnowFilter } from "@dodona/dolos-core";
import type { Language } from "../../cores/language.ts";
import { LIMITS } from "../../cores/limits.ts";
import { groupBy } from "../../cores/support/collections.ts";
import type { Content } from "../../cores/support/files.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import type { FileLine } from "../program/file-line.ts";
import type { FileSet } from "../program/folder.ts";
import { backendOf } from "../program/machines.ts";

export interface Work {
  student: string;
  /** Its sources. */
  files: FileSet;
}

/** A line of code. Its `shape` is what stays of it when names are changed. */
export interface Statement extends FileLine {
  text: string;
  shape: string;
}

export interface Side {
  student: string;
  /** All that is not starter code. */
  statements: readonly Statement[];
  shared: ReadonlySet<Statement>;
}

export interface SimilarPair {
  /** Of the shorter submission's own code, how much the other has too. */
  percent: number;
  sides: [Side, Side];
}

/** So many statements in a row must be alike to count. */
export const RUN_LENGTH = 5;
export const LEAST_PERCENT = 50;
export const MOST_PAIRS = 100;
/** A few shared lines mean nothing, even if they are all that a student wrote. */
const LEAST_STATEMENTS = 8;
/** Code that more than half of the class has was given to it, or is the only way. A small class cannot show that. */
const LEAST_FOR_COMMON = 5;

/** Most alike first. */
export function similarPairs(machine: string, works: readonly Work[], starters: readonly Content[]): SimilarPair[] {
  const statementsOf = statementReader(backendOf(machine).language);
  const given = new Set(starters.flatMap((each) => runsOf(statementsOf("", each))));
  const prints = works.map(({ student, files }) => {
    const statements = [...files].flatMap(([file, content]) => {
      const all = statementsOf(file, content);
      const starter = covered(all, runsOf(all), (run) => given.has(run));
      return all.filter((each) => !starter.has(each));
    });
    const runs = runsOf(statements);
    return { student, statements, runs, distinct: new Set(runs) };
  });

  const owners = groupBy(prints.keys(), (index) => prints[index].distinct);
  const isTelling = (run: number): boolean =>
    (owners.get(run)?.length ?? 0) <= Math.max(LEAST_FOR_COMMON, works.length / 2);
  const telling = prints.map(({ distinct }) => [...distinct].filter(isTelling));

  const likely: { first: number; second: number; share: number }[] = [];
  for (const [first, runs] of telling.entries()) {
    const counts = new Uint32Array(prints.length);
    for (const run of runs) for (const other of owners.get(run) ?? []) counts[other]++;
    for (let second = first + 1; second < prints.length; second++) {
      const share = counts[second] / Math.min(runs.length, telling[second].length);
      // One changed line spoils several runs, so this share is lower than that of the lines.
      if (counts[second] > 0 && share >= LEAST_PERCENT / 400) likely.push({ first, second, share });
    }
  }

  const sideOf = (index: number, other: number): Side => {
    const { student, statements, runs } = prints[index];
    return {
      student,
      statements,
      shared: covered(statements, runs, (run) => isTelling(run) && prints[other].distinct.has(run)),
    };
  };
  return likely
    .sort((a, b) => b.share - a.share)
    .slice(0, 4 * MOST_PAIRS)
    .map(({ first, second }): SimilarPair => {
      const sides: [Side, Side] = [sideOf(first, second), sideOf(second, first)];
      const shares = sides.map(({ shared, statements }) =>
        shared.size < LEAST_STATEMENTS ? 0 : shared.size / statements.length,
      );
      return { percent: Math.round(100 * Math.max(...shares)), sides };
    })
    .filter(({ percent }) => percent >= LEAST_PERCENT)
    .sort((a, b) => b.percent - a.percent)
    .slice(0, MOST_PAIRS);
}

/** The hash of the run that begins at each statement. A window of one keeps them all, since programs are short. */
function runsOf(statements: readonly Statement[]): number[] {
  return new WinnowFilter(RUN_LENGTH, 1).fingerprints(statements.map(({ shape }) => shape)).map(({ hash }) => hash);
}

function covered(
  statements: readonly Statement[],
  runs: readonly number[],
  counts: (run: number) => boolean,
): Set<Statement> {
  return new Set(runs.flatMap((run, at) => (counts(run) ? statements.slice(at, at + RUN_LENGTH) : [])));
}

function statementReader({
  lexer,
  instructions,
  directives,
  grammar,
}: Language): (file: string, content: Content) => Statement[] {
  const bare = (word: string): string => word.toLowerCase().replace(/^[.#]/, "");
  const keywords = new Set([...instructions, ...directives].map(({ name }) => bare(name)));
  return (file, content) => {
    if (content.length > LIMITS.sourceBytes || looksBinary(content)) return [];
    return decodeText(content)
      .text.split("\n")
      .flatMap((text, index) => {
        const tokens = lexer
          .tokenize(text, file, index + 1)
          .filter((each) => each.kind !== "comment" && each.text !== ",");
        // A label may stand on the line of its instruction or above it.
        if (!grammar && (tokens[1]?.text === ":" || tokens[0]?.text === ":")) tokens.splice(0, 2);
        const shapes = tokens.map(({ kind, text: word }, at) => {
          if (kind === "symbol") return word;
          if (kind === "number") return String(Number.isNaN(Number(word)) ? word.toLowerCase() : Number(word));
          // Elsewhere it is a label that happens to be spelt like an instruction, such as `b`.
          return kind === "name" && (at === 0 || grammar) && keywords.has(bare(word)) ? bare(word) : kind;
        });
        return shapes.length > 0 ? [{ file, line: index + 1, text, shape: shapes.join(" ") }] : [];
      });
  };
}
