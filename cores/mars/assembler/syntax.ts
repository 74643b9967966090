import type { Grammar } from "../../asm/expression.ts";
import type { Token } from "../../asm/tokens.ts";
import type { Item } from "./item.ts";

/** The words of one CPU's assembly language, which the shared parts of the assembler have to tell from labels. */
export interface Syntax {
  /** The simulator whose rules these are, for messages. */
  simulator: string;
  directives: ReadonlySet<string>;
  /** What a name means, if it is a register's. */
  register(name: Token): Item | undefined;
  isMnemonic(text: string): boolean;
  /** What someone who wrote `name` in place of a register is likely to have meant. */
  registerHint(name: string): string | undefined;
  /** An operand with an offset and a base register. */
  addressExample: string;
  /** What the extended dialect takes as well. */
  extended: {
    /** Says how to turn it on. */
    hint: string;
    /** Other assemblers' names for `directives`. */
    synonyms: ReadonlyMap<string, string>;
    /** Directives that are passed over without a warning. */
    annotations: ReadonlySet<string>;
    registers: ReadonlyMap<string, number>;
    /** With `%hi` and `%lo`, which split an address to suit the CPU's immediates. */
    unary: Grammar["unary"];
  };
}
