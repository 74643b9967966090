import { byMnemonic, type FormTable, type Slot } from "../../mars/assembler/forms.ts";
import { cached } from "../../support/collections.ts";
import { allowsCompressed, type Dialect } from "../dialects.ts";
import { COMPRESSED, type CompressedForm, expand } from "../isa/compressed.ts";
import { ORDERINGS, scatter } from "../isa/fields.ts";
import { encode, FORMS, INSTRUCTIONS, type InstructionForm, type Operand } from "../isa/instructions.ts";
import type { Form } from "./code.ts";
import { extendedForms } from "./pseudo-extended.ts";
import { BASE, rarsPseudoForms } from "./pseudo-rars.ts";

// biome-ignore format: one kind to a row
const SLOTS: Readonly<Record<Operand, readonly Slot[]>> = {
  rd: ["r"], rs1: ["r"], rs2: ["r"],
  fd: ["f"], fs1: ["f"], fs2: ["f"], fs3: ["f"],
  immediate: ["s12"], storeOffset: ["s12"], upper: ["u20"],
  shift: ["u5"], csrImmediate: ["u5"], before: ["u5"], after: ["u5"],
  branch: ["label"], jump: ["label"],
  csr: ["csr"], rounding: ["rounding"], ordering: [],
  memory: ["s12", ...BASE], storeMemory: ["s12", ...BASE], atomicMemory: BASE,
};

/** RARS has the older names as its basic instructions. */
const OLDER_NAMES: Readonly<Record<string, string>> = { "fmv.x.w": "fmv.x.s", "fmv.w.x": "fmv.s.x" };

/** The forms of an extended dialect by mnemonic, or with no dialect exactly RARS's. Built when first asked for. */
export const formTable: (dialect?: Dialect) => FormTable<Form> = cached((dialect: Dialect | undefined) =>
  byMnemonic(dialect ? formsOf(dialect) : rarsForms()),
);

function isAtomic({ fields }: InstructionForm): boolean {
  return fields.includes("ordering");
}

function basicForm(basic: InstructionForm): Form {
  const slots = basic.operands.flatMap((operand) => SLOTS[operand]);
  return { name: basic.name, slots, pseudo: false, expand: (code, values) => code.add(basic, values) };
}

function rarsForms(): Form[] {
  const basic = INSTRUCTIONS.filter((form) => !isAtomic(form) && form.name !== "fence.tso").flatMap((each): Form[] => {
    const form = basicForm(each);
    if (form.name === "jalr") {
      const expand: Form["expand"] = (code, [rd, rs, offset]) => code.op("jalr", rd, offset, rs);
      return [{ ...form, slots: ["r", "r", "s12"], expand }];
    }
    const older = OLDER_NAMES[form.name];
    return older
      ? [
          { ...form, name: older },
          { ...form, pseudo: true },
        ]
      : [form];
  });
  return [...basic, ...rarsPseudoForms(basic)];
}

function formsOf(dialect: Dialect): Form[] {
  // There `%hi` and `%lo` are operators, and give plain numbers.
  const rars = rarsForms().filter(({ slots }) => !slots.includes("%hi") && !slots.includes("%lo"));
  return [
    ...rars.filter(({ pseudo }) => !pseudo),
    basicForm(FORMS["fence.tso"]),
    ...INSTRUCTIONS.filter(isAtomic).flatMap(atomicForms),
    ...(allowsCompressed(dialect) ? COMPRESSED.map(compressedForm) : []),
    ...extendedForms(dialect),
    ...rars.filter(({ pseudo }) => pseudo),
  ];
}

/** The operands fit if the short instruction stands for the same word as the full one would be. */
function compressedForm({ name, encoding, full, sources, written }: CompressedForm): Form {
  const { fields, operands } = FORMS[full];
  const slots = written.flatMap((index) => SLOTS[fields[index]]);
  if (/^f?[ls][wd]$/.test(full) && operands.length === 2) slots.splice(-1, 1, ...BASE);
  const assemble: Form["expand"] = (code, given) => {
    const values = sources.map((source, index) => {
      const value = given[written.indexOf(sources.indexOf(source))] ?? (source as number);
      return fields[index] === "branch" || fields[index] === "jump" ? value - code.here : value;
    });
    const half = sources.reduce<number>(
      (bits, source, index) =>
        typeof source === "number" ? bits : bits | scatter(source, values[index] - (source.first ?? 0)),
      encoding,
    );
    if (expand(half) !== encode(FORMS[full], values))
      code.refuse(`\`${name}\` has no room for these operands`, `use \`${full}\``);
    code.wordSize = 2;
    code.words.push(half);
  };
  return { name, slots, pseudo: false, expand: assemble };
}

/** With each suffix, and with the address as `(a0)` or `0(a0)`. */
function atomicForms(basic: InstructionForm): Form[] {
  const { slots } = basicForm(basic);
  return ORDERINGS.flatMap((suffix, ordering): Form[] => {
    const form: Form = {
      name: basic.name + suffix,
      slots,
      pseudo: false,
      expand: (code, values) => code.add(basic, [...values, ordering]),
    };
    const expand: Form["expand"] = (code, values) => {
      if (values.at(-2) !== 0) code.refuse("an atomic instruction has no room for an offset");
      form.expand(code, values.toSpliced(-2, 1));
    };
    return [form, { ...form, slots: slots.toSpliced(-BASE.length, 0, "s12"), expand }];
  });
}
