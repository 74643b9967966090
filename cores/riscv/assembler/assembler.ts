import { FatalSourceError, SourceError } from "../../asm/diagnostics.ts";
import { linesOf } from "../../asm/sources.ts";
import { hasText, type Line, type Token } from "../../asm/tokens.ts";
import { MarsAssembler } from "../../mars/assembler/assembler.ts";
import type { Context } from "../../mars/assembler/context.ts";
import { countOf } from "../../mars/assembler/data.ts";
import { type Fit, fits, fitsLoosely, hasRange } from "../../mars/assembler/forms.ts";
import { assembleInstruction } from "../../mars/assembler/instruction.ts";
import { type Item, isLate } from "../../mars/assembler/item.ts";
import { checkItems } from "../../mars/assembler/preprocessor.ts";
import { readItems } from "../../mars/assembler/read-items.ts";
import type { Dialect } from "../dialects.ts";
import { GNU_HINT, RV32_FLAGS, RV32_ONLY, RV64_MNEMONIC } from "./advice.ts";
import { Code, type Form, high, low } from "./code.ts";
import { formTable } from "./forms.ts";
import { ALL_CSRS, roundingMode } from "./syntax.ts";

/** What one reading of the source is told of branches, and what it learns. Instructions are counted from the first. */
export interface Branches {
  /** Those to make of two instructions. */
  far: ReadonlySet<number>;
  /** All the others. */
  near: Map<number, Code>;
}

const JUMPS = /^(?:b|j$|jal$)/;
const ACCESS_KINDS = "wroi";

/** An address goes where a label does, if it can. Last of all, what is not known yet may turn out to be small. */
const EXTENDED_FITS: readonly Fit[] = [
  (slot, item) => (item.usesLabel ? slot === "label" : fits(slot, item)),
  fitsLoosely,
  (slot, item) => fitsLoosely(slot, item) || (hasRange(slot) && isLate(item)),
];

export class RiscvAssembler extends MarsAssembler<Code> {
  /** None for RARS's exact rules. */
  private readonly dialect: Dialect | undefined;
  private readonly branches: Branches;
  private instructions = 0;
  /** By the address of each `auipc` with a `%pcrel_hi`: how far away its target is. */
  private readonly distances = new Map<number, () => number>();
  /** The addresses of those with a `%got_pcrel_hi`. */
  private readonly tableLookups = new Set<number>();

  constructor(context: Context, dialect: Dialect, branches: Branches) {
    super(context, formTable(context.extended ? dialect : undefined));
    this.dialect = context.extended ? dialect : undefined;
    this.branches = branches;
    if (!context.extended) this.refuseBadNumbers();
    // Compressed instructions are 2 bytes long.
    else if (this.forms.has("c.nop")) context.sections.codeBoundary = 2;
  }

  /** RARS reads every token before any statement, so its first error is a number such as `1b`, wherever that stands. */
  private refuseBadNumbers(): void {
    const { pass } = this.context;
    const [main] = pass.sources.opened.values();
    for (const line of linesOf(main)) {
      const suspects = line.filter(({ kind, text }) => kind === "number" && /^\d+[a-wyz]/i.test(text));
      if (suspects.length > 0) pass.attempt(() => checkItems(this.syntax, readItems(this.syntax, suspects), line));
    }
  }

  override line(written: Line): void {
    super.line(this.dialect === "gnu" ? withLabelsMarked(written) : written);
  }

  protected instruction(forms: readonly Form[], line: Line, start: number): void {
    const { dialect, context, branches } = this;
    const { name } = forms[0];
    const ordinal = this.instructions++;
    const { address } = context.sections;
    const written = this.read(dialect ? withoutTags(line) : line, start + 1);
    const operands = dialect
      ? written.map((item, at) => this.interpret(name, item, at === written.length - 1))
      : written;
    const form = this.chooseForm(forms, operands, line, start, dialect && EXTENDED_FITS);
    // There is no table of addresses to load from, so the load becomes the sum that gives the address.
    const auipc = context.labels.find(written[1]?.relocation?.symbol ?? "")?.value.number ?? -1;
    const made = name === "lw" && this.tableLookups.has(auipc) ? { ...form, expand: addOffset } : form;
    const late = operands.some(isLate);
    const far = branches.far.has(ordinal);
    assembleInstruction(context, line[start], made, operands, (final) => {
      const code = new Code({ address, final, late, far });
      if (name[0] === "b" && !far) branches.near.set(ordinal, code);
      return code;
    });
  }

  protected override unknownInstruction(items: readonly Item[]): SourceError {
    const [{ token }] = items;
    const name = token.text.toLowerCase();
    if (RV64_MNEMONIC.test(name)) {
      const hint = `use \`lw\`, \`sw\` and the instructions without a final \`w\`, or ${RV32_FLAGS}`;
      return new SourceError(token, `\`${name}\` is an RV64 instruction, and ${RV32_ONLY}`, hint);
    }
    return super.unknownInstruction(items, formTable("gnu").has(name) ? GNU_HINT : undefined);
  }

  protected override directive(line: Line, start: number): void {
    const { extended, sections } = this.context;
    const token = line[start];
    const name = token.text.toLowerCase();
    const rv64 = name === ".attribute" && line.find(({ text }) => text.startsWith('"rv64'));
    if (rv64) throw new FatalSourceError(rv64, `this source is for RV64, and ${RV32_ONLY}`, RV32_FLAGS);
    if (extended) super.directive(line, start);
    else if (name === ".section") this.rarsSection(token, line[start + 1]);
    else if (name === ".align" && !sections.inData) {
      // RARS aligns the data, wherever this stands.
      countOf(this.read(line, start + 1)[0], token, "the n of `.align n`");
      sections.within(".data", () => super.directive(line, start));
    } else super.directive(withoutTags(line), start);
  }

  private rarsSection(directive: Token, title: Token | undefined): void {
    const name = title?.text.replaceAll('"', "") ?? "";
    if (!title || title.kind === "symbol" || this.syntax.directives.has(title.text.toLowerCase())) {
      const hint = `write \`${title?.kind === "name" ? name : ".data"}\` alone; ${GNU_HINT}`;
      throw new SourceError(title ?? directive, "RARS refuses this `.section`", hint);
    }
    if (/^\.(?:ro|s)?data/.test(name)) this.context.sections.select(".data");
    else if (name.startsWith(".text")) this.context.sections.select(".text");
    else this.context.warnLikeMars(title, `RARS ignores this line, as it has no section \`${name}\``, GNU_HINT);
  }

  /** Outside RARS, what a name or a number means depends on the instruction. */
  private interpret(mnemonic: string, item: Item, isLast: boolean): Item {
    const { token, kind } = item;
    const { address } = this.context.sections;
    if (item.relocation) return this.relocate(item, address);
    if (kind === "integer" && isLast && !item.usesLabel && this.dialect !== "gnu" && JUMPS.test(mnemonic)) {
      // In Venus and Ripes, a number as a target counts bytes from the instruction.
      return { ...item, value: address + item.value };
    }
    if (kind !== "name") return item;
    const csr = mnemonic.startsWith("csr") ? ALL_CSRS.get(token.text) : undefined;
    if (csr !== undefined) return { kind: "csr", token, value: csr };
    if (mnemonic === "fence" && /^i?o?r?w?$/.test(token.text)) {
      const value = [...token.text].reduce((bits, letter) => bits | (1 << ACCESS_KINDS.indexOf(letter)), 0);
      return { kind: "integer", token, value };
    }
    return (isLast && /^f.*\./.test(mnemonic) && roundingMode(token)) || item;
  }

  /** `%pcrel_lo` names the `auipc` that has the `%pcrel_hi`, and not the target. */
  private relocate({ token, relocation, late = () => 0 }: Item, address: number): Item {
    const isHigh = relocation?.operator !== "%pcrel_lo";
    if (relocation?.operator === "%got_pcrel_hi") this.tableLookups.add(address);
    if (isHigh) this.distances.set(address, () => late() - address);
    const part = (): number => {
      const distance = this.distances.get(isHigh ? address : late() >>> 0);
      if (!distance) throw new SourceError(token, "`%pcrel_lo` takes the label of an `auipc` that has a `%pcrel_hi`");
      return (isHigh ? high : low)(distance());
    };
    return { kind: "integer", token, value: 0, late: part };
  }
}

function addOffset(code: Code, [rd, offset, base]: readonly number[]): void {
  code.op("addi", rd, base, offset);
}

/** Takes out `@plt`, `@function` and their like, and the fourth operand that tells a linker of a thread's variable. */
function withoutTags(line: Line): Line {
  if (line.at(-4)?.text === "%tprel_add") return line.slice(0, -4);
  const isTag = (at: number): boolean => line[at]?.text === "@" && line[at + 1]?.kind === "name";
  return hasText(line, "@") ? line.filter((_, at) => !isTag(at) && !isTag(at - 1)) : line;
}

/** A C program may have a variable called `s1` or `fp`. GNU as tells it from the register by where it stands. */
function withLabelsMarked(line: Line): Line {
  const first = line[1]?.text === ":" ? 2 : 0;
  const operation = line[first]?.text ?? "";
  const isLabel = (at: number): boolean =>
    at < first ||
    (line[at - 1]?.text === "(" && /^%(?:\w+_)?(?:hi|lo)$/.test(line[at - 2]?.text)) ||
    /^\.(?:globa?l|weak|local|l?comm|word|long|4byte)$/.test(operation) ||
    (/^(?:call|tail)$/.test(operation) && at === first + 1 && line[at + 1]?.text !== ",") ||
    (/^(?:ll?a|f?[ls][bhwd]u?)$/.test(operation) && at === first + 3 && line[at - 1].text === ",");
  return line.map((token, at) => (token.kind === "name" && isLabel(at) ? { ...token, isLabel: true } : token));
}
