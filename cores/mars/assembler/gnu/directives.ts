import { SourceError } from "../../../asm/diagnostics.ts";
import { type Line, splitAt, type Token, textOf } from "../../../asm/tokens.ts";
import { bytesOf } from "../../../support/files.ts";
import { describe } from "../advice.ts";
import type { Context } from "../context.ts";
import { countOf, storeList } from "../data.ts";
import { readExpressions } from "../expressions.ts";
import type { Item } from "../item.ts";
import { checkItems } from "../preprocessor.ts";
import { itemOf } from "../read-items.ts";
import { putInteger, type SectionName } from "../sections.ts";
import { isAnnotation } from "./names.ts";

/** The sections that are for debuggers and linkers, and take no memory. */
const UNLOADED = /^\.(?:debug|mdebug|note|comment|eh_frame|gcc_except|gnu\.|llvm|riscv\.|MIPS\.|reginfo|pdr)/;
const SELECTS = /^\.(?:text|data|rdata|sdata|rodata|bss|ktext|kdata|section|pushsection|popsection|previous)$/i;
const UNALIGNED = { ".2byte": ".half", ".4byte": ".word", ".8byte": ".dword" } as const;
const SMALL_BYTES = 8;

interface NamedSection {
  title: string;
  /** None if it is not loaded. */
  place: SectionName | undefined;
}

/** The directives that GNU as has and MARS lacks, for one file. */
export class GnuDirectives {
  private readonly context: Context;
  private current: NamedSection = { title: ".text", place: ".text" };
  private previous = this.current;
  private readonly pushed: NamedSection[] = [];
  private dataTitle = ".data";
  private readonly locals = new Set<string>();

  constructor(context: Context) {
    this.context = context;
  }

  /** Whether the line stands in a section that is not loaded. */
  discards([first]: Line): boolean {
    return !this.current.place && !SELECTS.test(first.text);
  }

  /** `name` is MARS's name for the directive, if it has one. False leaves the line to MARS's rules. */
  assemble(name: string, token: Token, operands: Line): boolean {
    const { sections, syntax, layout } = this.context;
    switch (name) {
      case ".text":
      case ".data":
      case ".ktext":
      case ".kdata":
        this.enter({ title: name, place: name }, token);
        return false;
      case ".bss":
      case ".rodata":
        this.enter(this.sectionOf([token], token), token);
        break;
      case ".pushsection":
      case ".section":
        if (name === ".pushsection") this.pushed.push(this.current);
        this.enter(this.sectionOf(operands, token), token);
        break;
      case ".popsection":
      case ".previous":
        this.enter(name === ".previous" ? this.previous : (this.pushed.pop() ?? this.current), token);
        break;
      case ".set":
        // On MIPS, `.set noat` and the like are switches.
        if (operands.length > 1 && operands[1].text !== "=") this.defineConstant(token, operands);
        break;
      case ".equ":
      case ".equiv":
        this.defineConstant(token, operands);
        break;
      case ".align":
        if (syntax.alignsData && sections.inData && operands.length <= 1) return false;
        this.align(token, operands, syntax.extended.alignsInBytes === true);
        break;
      case ".p2align":
      case ".balign":
        this.align(token, operands, name === ".balign");
        break;
      case ".space":
      case ".fill": {
        const items = this.read(operands);
        if (name === ".space" && items.length !== 2) return false;
        this.fill(token, items[0], name === ".fill" ? items[1] : undefined, items[name === ".fill" ? 2 : 1]);
        break;
      }
      case ".org": {
        const used = sections.address - (sections.inData ? layout.dataBase : layout.text.start);
        sections.reserve(countOf(this.read(operands)[0], token, "the offset of an `.org`", used) - used, token);
        break;
      }
      case ".2byte":
      case ".4byte":
      case ".8byte":
        sections.withoutAlignment(() => storeList(this.context, UNALIGNED[name], this.read(operands), false));
        break;
      case ".incbin": {
        if (operands[0]?.kind !== "string") throw new SourceError(token, '`.incbin` takes a file name: "file.bin"');
        const bytes = bytesOf(this.context.pass.sources.read(operands[0].text.slice(1, -1), operands[0]));
        sections.allocate(bytes.length, token, "data").set(bytes);
        break;
      }
      case ".local":
        for (const { text } of operands) this.locals.add(text);
        break;
      case ".extern":
      case ".comm":
      case ".lcomm":
        return this.common(name, token, operands);
      case ".error":
        throw new SourceError(token, `the source reports an error here: ${textOf(operands)}`);
      default:
        return isAnnotation(name);
    }
    return true;
  }

  /** `NAME, value` after `.equ` and its like, or the two sides of `NAME = value`. */
  defineConstant(directive: Token, [written, ...value]: Line): void {
    const [item, extra] = this.read(value);
    const name = written && itemOf(this.context.syntax, written);
    if (name && name.kind !== "name") throw new SourceError(written, `${describe(name)} cannot be given a value`);
    if (!item || extra || (item.kind !== "name" && item.kind !== "integer")) {
      const hint = "write `.equ SIZE, 40`";
      throw new SourceError(directive, `\`${directive.text}\` gives a name to one whole number`, hint);
    }
    this.context.defineConstant(written, item);
  }

  private read(tokens: Line): Item[] {
    const items = readExpressions(tokens, this.context);
    checkItems(this.context.syntax, items, tokens);
    return items;
  }

  private sectionOf(operands: Line, directive: Token): NamedSection {
    const [title, flags = ""] = splitAt(operands, ",").map((part) => textOf(part).replaceAll('"', ""));
    if (!title) throw new SourceError(directive, "this section has no name", "write `.section .data`");
    if (/^\.(?:init_array|fini_array|[cd]tors)/.test(title)) {
      const hint = "link the program with your compiler, and run that file";
      this.context.warn(directive, "constructors and destructors are not called", hint);
    }
    if (UNLOADED.test(title)) return { title, place: undefined };
    if (/^\.?(?:text|init$)/.test(title) || flags.includes("x")) return { title, place: ".text" };
    if (this.context.syntax.extended.smallData && /^\.s(?:data|bss)/.test(title)) return { title, place: ".extern" };
    return { title, place: /^\.bss/.test(title) ? ".bss" : ".data" };
  }

  /** Data sections lie in the order of the source, and each starts on a boundary, as it would after linking. */
  private enter(section: NamedSection, token: Token): void {
    [this.previous, this.current] = [this.current, section];
    const { sections } = this.context;
    if (!section.place) return;
    sections.select(section.place);
    if (!sections.inData || section.place === ".kdata" || section.title === this.dataTitle) return;
    this.dataTitle = section.title;
    sections.pad(SMALL_BYTES, token);
  }

  private align(token: Token, operands: Line, inBytes: boolean): void {
    const [item] = this.read(splitAt(operands, ",")[0] ?? []);
    const number = countOf(item, token, `the n of \`${token.text} n\``);
    this.context.sections.pad(inBytes ? Math.max(1, number) : 2 ** Math.min(number, 31), token);
  }

  private fill(token: Token, repeats: Item | undefined, width: Item | undefined, value: Item | undefined): void {
    const size = width ? Math.min(8, countOf(width, token, "the size of each value")) : 1;
    const count = countOf(repeats, token, `the count of a \`${token.text}\``);
    const number = value ? countOf(value, token, "the value to fill with", -(2 ** 31)) : 0;
    const bytes = this.context.sections.allocate(size * count, token, "data");
    for (let at = 0; at < bytes.length; at += size) putInteger(bytes, at, Math.min(size, 4), number);
  }

  /** Reserves a variable wherever it is declared. GNU's `.extern` has no size, and reserves nothing. */
  private common(name: string, token: Token, operands: Line): boolean {
    const { sections, labels, layout, syntax } = this.context;
    const [label, ...rest] = operands;
    const [size, boundary] = this.read(rest);
    if (name === ".extern" && label && size?.kind !== "integer") return true;
    if (!label || itemOf(syntax, label).kind !== "name") {
      throw new SourceError(token, `\`${token.text}\` takes a label and its size in bytes`);
    }
    const bytes = countOf(size, token, `the size of a \`${token.text}\``);
    const local = name === ".lcomm" || this.locals.has(label.text);
    if (!local && labels.globals.has(label.text)) return true;
    // SPIM's form, which has no alignment, is MARS's `.extern`.
    if (!local && !boundary && syntax.alignsData && layout.externBase !== layout.dataBase) {
      this.context.defineExternal(label, bytes);
      return true;
    }
    sections.within(syntax.extended.smallData && bytes <= SMALL_BYTES ? ".extern" : ".bss", () => {
      sections.pad(boundary ? countOf(boundary, token, "the alignment", 1) : SMALL_BYTES, token);
      labels.scope.defineLabel(label.text, sections.address, label);
      sections.reserve(bytes, token);
    });
    if (!local) labels.declareGlobal(label);
    return true;
  }
}
