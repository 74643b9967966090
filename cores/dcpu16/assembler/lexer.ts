import { Lexer } from "../../asm/lexer.ts";

export const LEXER = new Lexer([
  ["comment", /;.*|\/\/.*/],
  // Some assemblers have no escapes, so a backslash before the line's last quote is an ordinary character.
  ["string", /p?"[^"]*\\"(?=[^"]*$)|'\\'(?!')/],
  ["string", /p?"[^"\\]*(?:\\.[^"\\]*){0,9999}"?|'''|'[^'\\]*(?:\\.[^'\\]*){0,9999}'?/],
  ["number", /(?:0x[\da-f]+|0b[01]+|\d+)(?![\w.])/],
  ["name", /#?[\w.@\u00c0-\u1fff][\w.@$\u00c0-\u1fff]*/],
  ["symbol", /<<|>>>?|[=!]==|[<>=!]=|&&|\|\|/],
]);

/** Whether a word begins as a directive does. */
export function isMarked(word: string): boolean {
  return word[0] === "." || word[0] === "#";
}
