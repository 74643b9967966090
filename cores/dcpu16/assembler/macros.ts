import type { Macros } from "../../asm/macros.ts";
import { Cursor, closingBracket, type Line, splitAt, type Token } from "../../asm/tokens.ts";
import { labelsIn, nesting } from "./blocks.ts";
import type { Context } from "./context.ts";

export const MACRO_CLOSER = /^(?:[#.]?(?:endmacro|endm)|[#.]end|[#.]endr(?:ep)?|\})$/i;

/** `name(p, q)`, then a body in braces or one that ends with `.endmacro`. */
export function defineMacro(context: Context, cursor: Cursor, directive: Token): void {
  const rest = cursor.rest();
  const brace = rest.findIndex(({ text }) => text === "{");
  // The body is taken first, so that a fault in the heading does not leave it to be assembled as code.
  const body = readBody(context, directive, brace < 0 ? [] : rest.slice(brace + 1));
  const heading = new Cursor(brace < 0 ? rest : rest.slice(0, brace), directive);
  const name = heading.nextOf("name", "the macro's name").text;
  const parameters = argumentsOf(heading.rest()).map((tokens) => {
    const parameter = new Cursor(tokens, directive);
    const { text } = parameter.nextOf("name", "a parameter's name");
    parameter.expectEnd();
    return text;
  });
  context.pass.macros.define({ name, parameters, locals: labelsIn(body), body });
}

export function callMacro(context: Context, macros: Macros, name: Token, tokens: Token[]): void {
  const args = argumentsOf(tokens);
  const { pass } = context;
  pass.macros.call(macros.select(name, args.length), args, name, pass.lines);
}

/** Whether the first token is a parenthesis that the last one closes. */
export function isParenthesised(tokens: readonly Token[]): boolean {
  return tokens[0]?.text === "(" && closingBracket(tokens, 0, "()") === tokens.length - 1;
}

function argumentsOf(tokens: Token[]): Token[][] {
  return splitAt(isParenthesised(tokens) ? tokens.slice(1, -1) : tokens, ",");
}

/** Statements may share a line with either brace. */
function readBody(context: Context, directive: Token, afterBrace: Line): Line[] {
  const lines = [afterBrace];
  if (afterBrace.length === 0 || nesting(afterBrace) >= 0) {
    context.pass.lines.readBlock(directive, "}` or `.endmacro", (line) => {
      lines.push(line);
      return nesting(line);
    });
  }
  lines.push((lines.pop() as Line).slice(0, -1));
  if (lines[1]?.[0]?.text === "{") lines[1] = lines[1].slice(1);
  return lines.filter((line) => line.length > 0);
}
