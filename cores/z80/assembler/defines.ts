// sjasmplus's text substitutions: `define`, `defarray`, and the names that it defines by itself.
import { SourceError } from "../../asm/diagnostics.ts";
import { substitute } from "../../asm/macros.ts";
import { closingBracket, type Line, type Token } from "../../asm/tokens.ts";
import type { Context } from "./context.ts";
import { relex, replaceParts } from "./rewriting.ts";

const MAX_DEPTH = 20;

const PREDEFINED = new Map<string, (context: Context, token: Token) => string | number>([
  ...Object.entries({
    ...{ __SJASMPLUS__: 0x011701, _SJASMPLUS: 1, __VERSION__: '"1.23.1"', _VERSION: '"1.23.1"', _RELEASE: 0 },
    ...{ __ERRORS__: 0, _ERRORS: 0, __WARNINGS__: 0, _WARNINGS: 0, __PASS__: 3 },
  }).map(([name, value]) => [name, () => value] as const),
  ["__LINE__", (_context, { line }) => line],
  ["__FILE__", (_context, { file }) => JSON.stringify(file)],
  ["__INCLUDE_LEVEL__", ({ pass }) => pass.lines.includeLevel],
  ["__COUNTER__", ({ defines }) => defines.counter++],
  ["__DATE__", (context, token) => clock(context, token, '"2000-01-01"')],
  ["__TIME__", (context, token) => clock(context, token, '"00:00:00"')],
]);

function clock({ pass }: Context, token: Token, text: string): string {
  pass.diagnostics.warn(token, `\`${token.text}\` is always ${text}, so that every build gives the same bytes`);
  return text;
}

export class Defines {
  readonly texts = new Map<string, Line>();
  readonly arrays = new Map<string, Line[]>();
  counter = 0;
  private readonly context: Context;

  constructor(context: Context) {
    this.context = context;
  }

  has(name: Token): boolean {
    return this.texts.has(name.text) || this.arrays.has(name.text) || this.isPredefined(name);
  }

  forget(name: string): void {
    this.texts.delete(name);
    this.arrays.delete(name);
  }

  /** False for most lines, and quick. */
  mayChange(line: Line): boolean {
    if (this.texts.size + this.arrays.size > 0) return true;
    for (let at = 0; at < line.length; at++) if (line[at].text[0] === "_") return true;
    return false;
  }

  apply(line: Line, depth = 0): Line {
    let result = line;
    for (let round = depth; ; round++) {
      const next = this.replaceOnce(result, round);
      if (!next) return result;
      this.context.pass.sources.chargeFor(next, line[0]);
      result = next;
    }
  }

  /** Undefined if there is nothing to replace. */
  private replaceOnce(line: Line, depth: number): Line | undefined {
    let changed = false;
    const deeper = (): void => {
      changed = true;
      if (depth < MAX_DEPTH) return;
      const hint = "check that no `define` leads back to itself";
      throw new SourceError(line[0], `the defines on this line nest more than ${MAX_DEPTH} deep`, hint);
    };
    const asked = new Set(line.filter((_, at) => line[at - 1]?.text.toLowerCase() === "defined"));
    const result = substitute(this.withItems(line, depth, deeper), (name) => {
      const text = asked.has(name) ? undefined : this.textOf(name);
      if (text) deeper();
      return text;
    });
    return changed ? result : undefined;
  }

  private textOf(name: Token): Line | undefined {
    const text = this.texts.get(name.text);
    if (text) return text;
    if (this.isPredefined(name)) return relex(String(PREDEFINED.get(name.text)?.(this.context, name)), name);
    return this.context.replacesParts ? replaceParts(name, (part) => this.texts.get(part)) : undefined;
  }

  private isPredefined(name: Token): boolean {
    const { dialect, names, signs } = this.context;
    if (!PREDEFINED.has(name.text) || dialect === "pasmo") return false;
    // A source for another assembler may have a label such as `_VERSION`.
    if (!name.text.startsWith("__") && (name.column === 1 || names.exists(name))) return false;
    signs.saw("sjasmplus", `uses \`${name.text}\``, name);
    return true;
  }

  /** Replaces `table[index]` with that item, and `table[#]` with the count. */
  private withItems(line: Line, depth: number, deeper: () => void): Line {
    if (this.arrays.size === 0) return line;
    const result: Token[] = [];
    for (let at = 0; at < line.length; at++) {
      const name = line[at];
      const items = line[at + 1]?.text === "[" ? this.arrays.get(name.text) : undefined;
      if (!items) {
        result.push(name);
        continue;
      }
      deeper();
      const end = closingBracket(line, at + 1, "[]");
      if (end < 0) throw new SourceError(line[at + 1], "this `[` has no `]`");
      const item = this.itemOf(name, items, line.slice(at + 2, end), depth);
      this.context.pass.sources.chargeFor(item, name);
      for (const token of substitute([name], () => item)) result.push(token);
      at = end;
    }
    return result;
  }

  private itemOf(name: Token, items: readonly Line[], index: Line, depth: number): Line {
    if (index.length === 1 && index[0].text === "#") return relex(String(items.length), name);
    const { number, known } = this.context.value(this.apply(index, depth + 1), name);
    const item = items[known ? number : 0];
    if (item) return item;
    throw new SourceError(name, `\`${name.text}\` has items 0 to ${items.length - 1}, and no item ${number}`);
  }
}
