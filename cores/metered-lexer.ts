import { FatalSourceError } from "./asm/diagnostics.ts";
import { Lexer, type Token } from "./asm/tokens.ts";
import { LIMITS } from "./limits.ts";

/** What a line takes in memory apart from its tokens, in tokens. */
const LINE_COST = 4;

/** A lexer for one assembly. A file of very short lines or items fills the heap long before it is too many bytes. */
export class MeteredLexer extends Lexer {
  private readonly inner: Lexer;
  private spent = 0;

  constructor(inner: Lexer) {
    super([]);
    this.inner = inner;
  }

  override tokenize(text: string, file: string, line: number): Token[] {
    // Any character may turn out to be a token.
    if (this.spent + text.length > LIMITS.sourceTokens) {
      throw refusal(file, line, `the source goes past the limit of ${LIMITS.sourceTokens / 1e6} million tokens`);
    }
    const tokens = this.inner.tokenize(text, file, line);
    if (tokens.length > LIMITS.lineTokens)
      throw refusal(file, line, `this line has more than ${LIMITS.lineTokens} tokens`);
    this.spent += tokens.length + LINE_COST;
    return tokens;
  }
}

function refusal(file: string, line: number, message: string): Error {
  return new FatalSourceError({ file, line, column: 1, text: "" }, message);
}
