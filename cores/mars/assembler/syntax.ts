import type { Grammar } from "../../asm/expression.ts";
import type { Lexer } from "../../asm/lexer.ts";
import type { Token } from "../../asm/tokens.ts";
import type { FormTable } from "./forms.ts";
import type { Item } from "./item.ts";
import type { Explanation, Mismatch } from "./operand-advice.ts";

export type Warn = (message: string, hint: string) => void;

/** One dialect of one CPU's assembly language: what the shared parts of the assembler have to know of it. */
export interface Syntax {
  /** The simulator whose rules these are, for messages. */
  simulator: string;
  lexer: Lexer;
  directives: ReadonlySet<string>;
  /** What a name means, if it is a register's or otherwise cannot be a label. */
  reserved(name: Token): Item | undefined;
  number(token: Token): Item;
  /** The bytes that a string stands for. */
  string(token: Token, warn: Warn): ArrayLike<number>;
  /** Numbers in data go to a multiple of their size, and labels move along with any alignment. */
  alignsData: boolean;
  /** Of several labels at one address, only the last moves along. */
  movesOneLabel?: boolean;
  /** The word that fills a gap among instructions. */
  nop: number;
  isMnemonic(text: string): boolean;
  advice: Advice;
  /** What stands before a register's name, and the directive for a string with a zero after it. For examples. */
  registerPrefix: string;
  stringDirective: string;
  /** What the extended dialects take as well. */
  extended: {
    /** Says how to turn one on. */
    hint: string;
    forms(): FormTable;
    registers: ReadonlyMap<string, number>;
    /** With `%hi` and `%lo`, which split an address to suit the CPU's immediates. */
    operators: Pick<Grammar, "binary" | "unary">;
    /** Operators such as `%pcrel_hi`, whose value rests on more than their operand. The CPU's assembler applies them. */
    relocations: ReadonlySet<string>;
    /** The n of `.align n` counts bytes, and is not a power of 2. */
    alignsInBytes?: boolean;
    /** Variables of a few bytes go near the global pointer, as a compiler expects. */
    smallData?: boolean;
  };
}

/** What one CPU adds to the error messages. */
export interface Advice {
  /** What someone who wrote `name` in place of a register is likely to have meant. */
  registerHint(name: string): string | undefined;
  /** Instructions of other processors, and those that the pattern of this one's names suggests, each with its hint. */
  instead: readonly (readonly [RegExp, string])[];
  /** The instruction to use instead, by the kind of operand that was given. */
  siblings: Partial<Record<Item["kind"], Readonly<Record<string, string>>>>;
  /** The instruction that loads a float. */
  floatLoad: string;
  /** For operands that only the strict dialect refuses. */
  explainLimit(mismatch: Mismatch): Explanation | undefined;
  /** For the mistakes in operands that are particular to this CPU. */
  explain(mismatch: Mismatch): Explanation | undefined;
}
