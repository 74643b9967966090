import { SourceError } from "../../asm/diagnostics.ts";
import type { Cursor, Token } from "../../asm/tokens.ts";
import type { Help } from "../../language.ts";
import type { Context } from "./context.ts";

const KEYWORD = /^[#.](if|ifn?def|elif|elseif|else|endif|end)$/i;

export const CONDITION_HELP: readonly Help[] = [
  {
    name: ".if",
    forms: [".if value ... .elif value ... .else ... .endif", ".ifdef NAME", ".ifndef NAME"],
    summary: "Assembles lines only if a condition holds",
  },
];

interface Block {
  opener: Token;
  state: "taking" | "seeking" | "done";
}

/** The `.if` blocks that the current line is in. */
export class Conditions {
  private readonly context: Context;
  private readonly blocks: Block[] = [];

  constructor(context: Context) {
    this.context = context;
  }

  /** True if that is all there is to the line: it is part of a block's frame, or in a branch that is not taken. */
  consume(cursor: Cursor): boolean {
    const block = this.blocks.at(-1);
    const skipping = block !== undefined && block.state !== "taking";
    const word = KEYWORD.exec(cursor.peek()?.text ?? "")?.[1].toLowerCase();
    if (!word || (word === "end" && !block)) return skipping;
    const token = cursor.next("a directive");
    if (word.startsWith("if")) {
      const opened: Block = { opener: token, state: "done" };
      this.blocks.push(opened);
      if (!skipping) opened.state = this.holds(word, cursor) ? "taking" : "seeking";
    } else if (!block) throw new SourceError(token, `\`${token.text}\` has no \`.if\``);
    else if (word.startsWith("end")) this.blocks.pop();
    else if (block.state !== "seeking") block.state = "done";
    else if (word === "else" || this.holds("if", cursor)) block.state = "taking";
    return true;
  }

  finish(): void {
    const [unclosed] = this.blocks.splice(0);
    if (unclosed) throw new SourceError(unclosed.opener, "this block has no `.endif`");
  }

  private holds(word: string, cursor: Cursor): boolean {
    const holds =
      word === "if" ? this.context.value(cursor).number !== 0 : this.isDefined(cursor) === (word === "ifdef");
    cursor.expectEnd();
    return holds;
  }

  private isDefined(cursor: Cursor): boolean {
    const { text } = cursor.nextOf("name", "a name");
    return this.context.substitutions.has(text.toLowerCase()) || this.context.pass.symbols.defined(text) !== undefined;
  }
}
