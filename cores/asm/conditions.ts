import { SourceError } from "./diagnostics.ts";
import type { Token } from "./tokens.ts";

interface Condition {
  opener: Token;
  /** `seeking`: no branch has been taken yet. `done`: none of those to come will be. */
  state: "taking" | "seeking" | "done";
  hadElse: boolean;
}

/** Conditional assembly: the `if` blocks that the current line is in. A test is only run where its result matters. */
export class Conditions {
  /** Outermost first. */
  readonly open: Condition[] = [];
  private readonly ifWord: string;

  /** `ifWord` is the dialect's spelling, for messages. */
  constructor(ifWord: string) {
    this.ifWord = ifWord;
  }

  get skipping(): boolean {
    const { open } = this;
    return open.length > 0 && open[open.length - 1].state !== "taking";
  }

  begin(opener: Token, holds: () => boolean): void {
    const condition: Condition = { opener, state: this.skipping ? "done" : "seeking", hadElse: false };
    this.open.push(condition);
    if (condition.state === "seeking" && holds()) condition.state = "taking";
  }

  /** An `elseif`, or with no test an `else`. */
  branch(word: Token, holds?: () => boolean): void {
    const condition = this.innermost(word);
    condition.hadElse = !holds;
    if (condition.state !== "seeking") condition.state = "done";
    else if (!holds || holds()) condition.state = "taking";
  }

  end(word: Token): void {
    this.innermost(word);
    this.open.pop();
  }

  private innermost(word: Token): Condition {
    const condition = this.open.at(-1);
    if (!condition) throw new SourceError(word, `\`${word.text}\` has no \`${this.ifWord}\` before it`);
    return condition;
  }
}
