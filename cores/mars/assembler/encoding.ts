import { type Place, startOf } from "../../asm/diagnostics.ts";
import type { SourceFile } from "../../asm/sources.ts";
import type { Context } from "./context.ts";
import { MARS_LEXER } from "./literals.ts";

const ODD_SPACE = /[^\S \t\n]/;

/** We read a file however it was saved. MARS does not, and a student needs to know before handing it in. */
export function warnOfEncoding(context: Context, file: SourceFile): void {
  if (context.extended) return;
  const refusal = `${context.syntax.simulator} would refuse this file`;
  const hint = 'save it as plain "UTF-8", without a byte order mark (BOM)';
  if (file.encoding.startsWith("utf-16")) {
    context.warn(startOf(file.path), `${refusal}, because it is saved as UTF-16`, hint);
  } else if (file.byteOrderMark) {
    context.warn(startOf(file.path), `${refusal}, because it starts with a byte order mark`, hint);
  }
  const space = ODD_SPACE.test(file.text) ? findOddSpace(file) : undefined;
  if (!space) return;
  const kind = space.text === "\u00a0" ? "a non-breaking space" : "an unusual kind of space";
  const advice = "these come with text copied from web pages; replace them all with ordinary spaces";
  context.warn(space, `${refusal}, because this is ${kind}`, advice);
}

/** The first that is outside comments, strings and characters. */
function findOddSpace({ text, path }: SourceFile): Place | undefined {
  for (const [index, line] of text.split("\n").entries()) {
    if (!ODD_SPACE.test(line)) continue;
    let from = 0;
    for (const token of [...MARS_LEXER.tokenize(line, path, index + 1), { column: line.length + 1, text: "" }]) {
      const found = ODD_SPACE.exec(line.slice(from, token.column - 1));
      if (found) return { file: path, line: index + 1, column: from + found.index + 1, text: found[0] };
      from = token.column - 1 + token.text.length;
    }
  }
  return undefined;
}
