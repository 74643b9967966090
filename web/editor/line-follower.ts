import type { Line, Text, Transaction } from "@codemirror/state";

const MOST_LOST = 50;

/** Whether a stretch of text takes in a whole line, with the line end before it or after it. */
function covers(start: number, end: number, { from, to }: Line): boolean {
  return (start <= from && end > to) || (start < from && end >= to);
}

/** Where a line is after an edit. Undefined if it was deleted. */
export function lineAfter({ changes, startState, newDoc }: Transaction, number: number): number | undefined {
  if (number > startState.doc.lines) return undefined;
  const line = startState.doc.line(number);
  let gone = false;
  changes.iterChangedRanges((start, end) => (gone ||= covers(start, end, line)));
  // It goes with the line's first word, so Enter anywhere before that takes it along.
  return gone ? undefined : newDoc.lineAt(changes.mapPos(line.from + Math.max(0, line.text.search(/\S/)), 1)).number;
}

interface Lost<Mark> {
  mark: Mark;
  text: string;
  /** How many lines of the same text were deleted above it. */
  twins: number;
}

/** Keeps marks, such as breakpoints, on their lines of one file. A deleted line's mark comes back with Undo or Paste. */
export class LineFollower<Mark extends { line: number }> {
  private lost: Lost<Mark>[] = [];

  /** Each mark that has a line after the edit, with that line. */
  follow(marks: readonly Mark[], edit: Transaction): Map<Mark, number> {
    const before = edit.startState.doc;
    if (marks.length + this.lost.length === 0) return new Map();
    let [deleted, inserted]: Line[][] = [[], []];
    edit.changes.iterChangedRanges((fromBefore, toBefore, from, to) => {
      deleted = deleted.concat(linesWithin(before, fromBefore, toBefore));
      inserted = inserted.concat(linesWithin(edit.newDoc, from, to));
    });

    const places = new Map<Mark, number>();
    for (const mark of marks) {
      const line = mark.line > before.lines ? mark.line : lineAfter(edit, mark.line);
      if (line !== undefined) places.set(mark, line);
      else {
        const text = before.line(mark.line).text.trim();
        const twins = deleted.filter((each) => each.number < mark.line && each.text.trim() === text).length;
        this.lost = [...this.lost.slice(-MOST_LOST), { mark, text, twins }];
      }
    }
    for (const { mark, text, twins } of this.lost) {
      const same = inserted.filter((each) => text !== "" && each.text.trim() === text);
      const undone = edit.isUserEvent("undo") ? inserted.find(({ number }) => number === mark.line) : undefined;
      const line = undone?.text.trim() === text || text === "" ? undone : same[twins];
      if (line) places.set(mark, line.number);
    }
    this.lost = this.lost.filter(({ mark }) => !places.has(mark));
    return places;
  }
}

function linesWithin(text: Text, from: number, to: number): Line[] {
  const first = text.lineAt(from).number;
  const touched = Array.from({ length: text.lineAt(to).number - first + 1 }, (_, index) => text.line(first + index));
  return touched.filter((line) => covers(from, to, line));
}
