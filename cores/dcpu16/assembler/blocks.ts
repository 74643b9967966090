/** Blocks of lines: repeats, and braces that make their labels private. */
import { Cursor, depthChange, type Line, type Token } from "../../asm/tokens.ts";
import type { Context } from "./context.ts";
import { readLabels } from "./labels.ts";

const OPENER = /^(?:[#.]?macro|[#.](?:rep|if|ifn?def))$/i;
const CLOSER = /^(?:[#.]?(?:endmacro|endm)|[#.](?:end|endif|endr|endrep))$/i;

/** 1 for a line that opens a block, and -1 for one that closes a block. `.end` closes any kind. */
export function nesting(line: Line): number {
  const cursor = new Cursor(line);
  readLabels(cursor);
  const first = cursor.peek()?.text ?? "";
  const braces = line.reduce((depth, token) => depth + depthChange(token, "{}"), 0);
  if (/macro$/i.test(first) && OPENER.test(first)) return line.at(-1)?.text === "}" ? 0 : 1;
  // A brace that begins a line goes with the macro's heading above it.
  if (line[0].text === "{") return braces - 1;
  return braces + Number(OPENER.test(first)) - Number(CLOSER.test(first));
}

/** The labels that these lines define, without those of inner blocks in braces. */
export function labelsIn(body: readonly Line[]): string[] {
  let depth = 0;
  return body.flatMap((line) => {
    const opens = line.at(-1)?.text === "{";
    const labels = depth > 0 || opens ? [] : readLabels(new Cursor(line));
    depth += Number(opens) - Number(depth > 0 && line[0].text === "}");
    return labels.map(({ text }) => text);
  });
}

/** Assembles the block that `opener` begins so many times. Each time has its own labels. */
export function assembleBlock({ pass }: Context, opener: Token, closer: string, times: () => number): void {
  // The body is taken first, so that a fault in the count does not leave its end unmatched.
  const body = pass.lines.readBlock(opener, closer, nesting);
  const block = { name: "", parameters: [], locals: labelsIn(body), body };
  const count = times();
  function* lines(): Generator<Line> {
    for (let time = 0; time < count; time++) {
      pass.sources.charge(1, opener);
      yield* pass.macros.expand(block, []);
    }
  }
  pass.lines.insert("repeat", "", lines(), opener);
}
