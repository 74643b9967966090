import type { Cursor, Token } from "../../asm/tokens.ts";

/** Takes the labels from the front of a line: `:name` and `name:`, any number of each. */
export function readLabels(cursor: Cursor): Token[] {
  const labels: Token[] = [];
  for (let first = cursor.peek(); first; first = cursor.peek()) {
    const second = cursor.peek(1);
    if (first.text === ":" && second?.kind === "name") labels.push(second);
    else if (first.kind === "name" && second?.text === ":") labels.push(first);
    else break;
    cursor.index += 2;
    // `:name:` keeps both kinds of assembler happy.
    if (first.text === ":" && cursor.peek()?.spaced === false) cursor.accept(":");
  }
  return labels;
}
