// The ways to write an instruction, and how a statement is matched against them.
import type { Item } from "./item.ts";

/** The integers that may stand in a slot, which is named by sign and width. MARS and RARS let some go beyond that. */
export const RANGES = {
  u5: [0, 31],
  s12: [-0x800, 0x7ff],
  s16: [-0x8000, 0x7fff],
  u16: [0, 0xffff],
  u20: [-0x800, 0xfffff],
  csr: [-0x800, 0xfff],
} as const;

/** What may stand at one place among the operands. */
export type Slot =
  "r" | "f" | keyof typeof RANGES | "i32" | "real" | "label" | "rounding" | "(" | ")" | "+" | "%hi" | "%lo";

/** One way to write an instruction. Of the forms that fit a statement, the first is taken. */
export interface FormOf<Code> {
  name: string;
  slots: readonly Slot[];
  pseudo: boolean;
  /** Gets a value for each slot that is not punctuation. The size of the code does not depend on a late one. */
  expand(code: Code, values: readonly number[]): void;
}

export type AnyForm = Pick<FormOf<unknown>, "name" | "slots" | "pseudo">;

/** By mnemonic. */
export type FormTable<Form = AnyForm> = ReadonlyMap<string, readonly Form[]>;

export function byMnemonic<Form extends AnyForm>(forms: readonly Form[]): FormTable<Form> {
  const table = new Map<string, Form[]>();
  for (const form of forms) table.set(form.name, [...(table.get(form.name) ?? []), form]);
  return table;
}

export function hasRange(slot: Slot): slot is keyof typeof RANGES {
  return slot in RANGES;
}

export function isPunctuation(slot: string): boolean {
  return slot === "(" || slot === ")" || slot === "+" || slot === "%hi" || slot === "%lo";
}

/** Whether an operand may stand in a slot. */
export type Fit = (slot: Slot, item: Item) => boolean;

export function fits(slot: Slot, { kind, value, token }: Item): boolean {
  switch (slot) {
    case "r":
      return kind === "register";
    case "f":
      return kind === "fpu";
    case "label":
      return kind === "name";
    case "i32":
      return kind === "integer";
    case "%hi":
    case "%lo":
      return token.text === slot;
    default:
      return (
        kind === slot || (kind === "integer" && hasRange(slot) && value >= RANGES[slot][0] && value <= RANGES[slot][1])
      );
  }
}

/** In the extended dialects a label is a number, and a number is an address. */
export function fitsLoosely(slot: Slot, item: Item): boolean {
  return fits(slot, item) || (slot === "label" && item.kind === "integer") || (slot === "i32" && item.kind === "name");
}

export function matchForm<Form extends AnyForm>(
  forms: readonly Form[],
  items: readonly Item[],
  test: Fit,
): Form | undefined {
  return forms.find(({ slots }) => slots.length === items.length && slots.every((slot, at) => test(slot, items[at])));
}

/** The forms as examples, such as `lw $t1, label($t2)`. Those that differ only in a number's width are one. */
export function examplesOf(forms: readonly AnyForm[], registerPrefix: string): string[] {
  return [...new Set(forms.map((form) => exampleOf(form, registerPrefix)))];
}

const EXAMPLES: Partial<Record<Slot, string>> = { label: "label", real: "1.5", csr: "fcsr", rounding: "rtz" };

function exampleOf({ name, slots }: AnyForm, prefix: string): string {
  let text = name;
  let registers = 0;
  slots.forEach((slot, index) => {
    const before = slots[index - 1];
    const attached = before === "(" || before === "+" || (isPunctuation(slot) && before !== "r" && before !== "f");
    if (!attached && slot !== ")") text += index === 0 ? " " : ", ";
    if (slot === "r" || slot === "f") registers++;
    if (slot === "r") text += `${prefix}t${registers}`;
    else if (slot === "f") text += `${prefix}f${2 * registers}`;
    else text += isPunctuation(slot) ? slot : (EXAMPLES[slot] ?? "4");
  });
  return text;
}
