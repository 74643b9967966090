import { SourceError } from "../../asm/diagnostics.ts";
import type { Token } from "../../asm/tokens.ts";
import type { Context } from "../../mars/assembler/context.ts";
import { type Item, isLate } from "../../mars/assembler/item.ts";
import { putInteger } from "../../mars/assembler/sections.ts";
import { Code } from "./code.ts";
import { isPunctuation } from "./forms.ts";
import type { Form } from "./rule.ts";

export function assembleInstruction(context: Context, mnemonic: Token, form: Form, items: readonly Item[]): void {
  const { settings, sections } = context;
  if (form.pseudo && !settings.pseudoInstructions) {
    const message = `this form of \`${form.name}\` is a pseudo-instruction, and those are turned off`;
    throw new SourceError(mnemonic, message, "write the basic instructions that it stands for");
  }
  const { address } = sections;
  const operands = items.filter(({ kind }) => !isPunctuation(kind));
  const expand = (values: readonly number[]): Code => {
    const code = new Code(address, { delaySlots: settings.delaySlots, compact: settings.layout !== "default" });
    form.expand(code, values);
    if (code.error) throw new SourceError(mnemonic, code.error);
    return code;
  };
  const draft = expand(operands.map(({ value }) => value));
  const bytes = sections.allocate(4 * draft.words.length, mnemonic, "code");
  const store = ({ words, flaw }: Code): void => {
    if (flaw) context.warn(mnemonic, flaw);
    for (let index = 0; index < words.length; index++) putInteger(bytes, 4 * index, 4, words[index]);
  };
  if (operands.some(isLate)) context.later(operands, (values) => store(expand(values)));
  else store(draft);
}
