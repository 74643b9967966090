import { SourceError } from "../../asm/diagnostics.ts";
import type { Token } from "../../asm/tokens.ts";
import type { Context } from "./context.ts";
import { type FormOf, isPunctuation } from "./forms.ts";
import { type Item, isLate } from "./item.ts";
import { putInteger } from "./sections.ts";

/** The machine code of one statement. */
export interface MachineCode {
  words: readonly number[];
  /** The bytes in each word, if that is not 4. */
  wordSize?: number;
  /** Why the words will not do what the source says. The simulator assembles them all the same. */
  flaw: string | undefined;
  /** Why there are no such words. */
  error: string | undefined;
  hint?: string;
}

/** `begin` makes empty code. It is told whether the values to come are the real ones, and not stand-ins. */
export function assembleInstruction<Code extends MachineCode>(
  context: Context,
  mnemonic: Token,
  form: FormOf<Code>,
  items: readonly Item[],
  begin: (final: boolean) => Code,
): void {
  if (form.pseudo && !context.settings.pseudoInstructions) {
    const message = `this form of \`${form.name}\` is a pseudo-instruction, and those are turned off`;
    throw new SourceError(mnemonic, message, "write the basic instructions that it stands for");
  }
  const operands = items.filter((_, index) => !isPunctuation(form.slots[index]));
  const late = operands.some(isLate);
  const expand = (values: readonly number[], final: boolean): Code => {
    const code = begin(final);
    form.expand(code, values);
    if (code.error) throw new SourceError(mnemonic, code.error, code.hint);
    return code;
  };
  const known = operands.map(({ value }) => value);
  const draft = expand(known, !late);
  const size = draft.wordSize ?? 4;
  const bytes = context.allocateCode(size * draft.words.length, mnemonic);
  const store = ({ words, flaw, hint }: Code): void => {
    if (flaw) context.warn(mnemonic, flaw, hint);
    for (let index = 0; index < words.length; index++) putInteger(bytes, size * index, size, words[index]);
  };
  if (late) context.later(operands, (values) => store(expand(values, true)));
  else store(draft);
}
