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
      const limit = `${LIMITS.sourceTokens / 1e6} million tokens`;
      throw new FatalSourceError({ file, line, column: 1, text: "" }, `the source goes past the limit of ${limit}`);
    }
    const tokens = this.inner.tokenize(text, file, line);
    this.spent += tokens.length + LINE_COST;
    return tokens;
  }
}
