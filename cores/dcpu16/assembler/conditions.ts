import { Cursor } from "../../asm/tokens.ts";
import type { Help } from "../../language.ts";
import type { Context } from "./context.ts";
import { isMarked } from "./lexer.ts";
import { withTextsCompared } from "./text-comparison.ts";

const KEYWORD = /^[#.](if|ifn?def|elif|elseif|else|endif|end|rep|endr|endrep)$/i;

export const CONDITION_HELP: readonly Help[] = [
  {
    name: ".if",
    forms: [".if value ... .elif value ... .else ... .endif", ".ifdef NAME", ".ifndef NAME"],
    summary: "Assembles lines only if a condition holds",
  },
];

/** True if that is all there is to the line: it is part of a block's frame, or in a branch that is not taken. */
export function consumeConditional(context: Context, cursor: Cursor): boolean {
  const { conditions } = context;
  const { text } = cursor.place;
  const word = isMarked(text) && KEYWORD.exec(text)?.[1].toLowerCase();
  if (!word || (word === "end" && conditions.open.length === 0)) return conditions.skipping;
  if (/rep$|endr/.test(word) && !conditions.skipping) return false;
  const token = cursor.next("a directive");
  // A repeat that is skipped still has an `.end` of its own.
  if (word.startsWith("if") || word === "rep") conditions.begin(token, () => holds(context, word, cursor));
  else if (word.startsWith("end")) conditions.end(token);
  else conditions.branch(token, word === "else" ? undefined : () => holds(context, "if", cursor));
  return true;
}

function holds(context: Context, word: string, written: Cursor): boolean {
  const cursor = new Cursor(withTextsCompared(written.rest()), written.tokens[0]);
  const result = word === "if" ? context.value(cursor).number !== 0 : isDefined(context, cursor) === (word === "ifdef");
  cursor.expectEnd();
  return result;
}

function isDefined({ substitutions, pass }: Context, cursor: Cursor): boolean {
  const { text } = cursor.nextOf("name", "a name");
  return substitutions.has(text.toLowerCase()) || pass.symbols.defined(text) !== undefined;
}
