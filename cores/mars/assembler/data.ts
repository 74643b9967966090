import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { describe, mnemonicAsLabelHint } from "./advice.ts";
import type { Context } from "./context.ts";
import { type Item, isLate } from "./item.ts";
import { parseLong, parseReal } from "./literals.ts";
import { isIdentifier } from "./read-items.ts";
import { putInteger } from "./sections.ts";

const SIZES = { ".byte": 1, ".half": 2, ".word": 4, ".dword": 8, ".float": 4, ".double": 8 } as const;
const LARGEST_FLOAT = 3.4028234663852886e38;

type NumberDirective = keyof typeof SIZES;
export type ListDirective = NumberDirective | ".ascii" | ".asciiz";

export function isListDirective(name: string): name is ListDirective {
  return Object.hasOwn(SIZES, name) || name === ".ascii" || name === ".asciiz";
}

/** One line of a list. `continued` means that the directive stands on an earlier line. */
export function storeList(
  context: Context,
  directive: ListDirective,
  items: readonly Item[],
  continued: boolean,
): void {
  if (directive === ".ascii" || directive === ".asciiz") {
    for (const item of items) storeString(context, directive, item);
    return;
  }
  const isInteger = directive === ".byte" || directive === ".half" || directive === ".word";
  if (isInteger && items.length > 1 && items.every((item) => item.kind === "integer" && !item.late)) {
    storeIntegers(context, directive, items);
    return;
  }
  for (let at = 0; at < items.length; at++) {
    const colon = items[at + 1]?.kind === ":" ? items[at + 1] : undefined;
    if (colon && !context.extended && (continued || items.length > 3 || items[at].kind === "name")) {
      const message = `a repeat must be a number and a count, alone on the line of its \`${directive}\``;
      const hint = `write \`${directive} value:count\`; ${context.syntax.extended.hint}`;
      throw new SourceError(colon.token, message, hint);
    }
    const count = colon ? countOf(items[at + 2], colon.token, "the count of a repeat", 1) : 1;
    storeNumber(context, directive, items[at], count);
    if (colon) at += 2;
  }
}

/** A size or a count, which has to be known at once. */
export function countOf(item: Item | undefined, place: Place, what: string, least = 0): number {
  if (item?.kind === "integer" && !item.late && item.value >= least) return item.value;
  const wanted = least < 0 ? "a whole number" : `a whole number, ${least} or more`;
  const message = `${what} must be ${wanted}`;
  if (!item) throw new SourceError(place, `${what} is missing`, `write ${wanted}`);
  const hint = isLate(item) ? "a constant must be defined above its use, as in `.eqv SIZE 40`" : undefined;
  throw new SourceError(item.token, `${message}, not ${describe(item)}`, hint);
}

function storeString(context: Context, directive: string, item: Item): void {
  const { token } = item;
  if (item.kind !== "string") {
    const hint = item.kind === "integer" ? "numbers and characters go in `.byte`" : 'write the text as `"text"`';
    const name = directive === ".ascii" ? directive : context.syntax.stringDirective;
    throw new SourceError(token, `\`${name}\` takes strings in double quotes, not ${describe(item)}`, hint);
  }
  const text = context.syntax.string(token, (message, hint) => context.warn(token, message, hint));
  const size = text.length + (directive === ".asciiz" ? 1 : 0);
  context.sections.allocate(size, token, "data").set(text);
}

function allocate({ sections }: Context, size: number, count: number, place: Place, boundary = size): Uint8Array {
  if (sections.autoAlign) sections.align(boundary, place);
  const isInstruction = !sections.inData && size === 4 && sections.address % 4 === 0;
  return sections.allocate(size * count, place, isInstruction ? "code" : "data");
}

/** Pictures come as lists of a million numbers, which is too many to give each a block of its own. */
function storeIntegers(context: Context, directive: NumberDirective, items: readonly Item[]): void {
  const size = SIZES[directive];
  const bytes = allocate(context, size, items.length, items[0].token);
  items.forEach((item, index) => {
    checkInteger(context, directive, item);
    putInteger(bytes, index * size, size, item.value);
  });
}

function storeNumber(context: Context, directive: NumberDirective, item: Item, count: number): void {
  const size = SIZES[directive];
  const real = directive === ".float" || directive === ".double" ? realOf(directive, item) : undefined;
  if (real === undefined) checkInteger(context, directive, item);
  // RARS aligns a `.dword` of a number as a word.
  const bytes = allocate(context, size, count, item.token, directive === ".dword" && !isLate(item) ? 4 : size);
  const fill = (value: number): void => {
    if (directive === ".dword") new DataView(bytes.buffer).setBigInt64(0, longOf(context, item, value), true);
    else if (real === undefined) putInteger(bytes, 0, size, value);
    else if (size === 4) new DataView(bytes.buffer).setFloat32(0, real, true);
    else new DataView(bytes.buffer).setFloat64(0, real, true);
    for (let done = size; done < bytes.length; done *= 2) bytes.copyWithin(done, 0, done);
  };
  if (isLate(item)) context.later([item], ([value]) => fill(value));
  else fill(item.value);
}

function longOf({ extended }: Context, { kind, token }: Item, value: number): bigint {
  // RARS stores an address in both halves.
  if (kind === "name" && !extended) return BigInt(value >>> 0) * 0x100000001n;
  return (kind === "long" || extended ? parseLong(token.text) : undefined) ?? BigInt(value);
}

function checkInteger(context: Context, directive: NumberDirective, item: Item): void {
  const { syntax } = context;
  const { kind, token, value } = item;
  if (kind !== "integer" && kind !== "long" && !(context.extended ? kind === "name" : isIdentifier(syntax, item))) {
    const hints: Partial<Record<Item["kind"], string>> = {
      string: `text goes in \`${syntax.stringDirective}\``,
      real: /^[+-]?\d+$/.test(token.text) ? "this does not fit in 32 bits" : "fractions go in `.float` or `.double`",
      name: mnemonicAsLabelHint(syntax),
      "+": `${syntax.simulator} does no arithmetic in data; ${syntax.extended.hint}`,
      "-": `${syntax.simulator} does no arithmetic in data; ${syntax.extended.hint}`,
    };
    throw new SourceError(token, `\`${directive}\` takes whole numbers and labels, not ${describe(item)}`, hints[kind]);
  }
  const bits = 8 * SIZES[directive];
  if (kind === "long" && bits < 64)
    context.warnLikeMars(token, `${tooLarge(directive, item)}, so only its low ${bits} bits are stored`);
  if (bits >= 32) return;
  if (kind === "name") context.warn(token, `only the low ${bits} bits of this address are stored`, "use `.word`");
  const half = 1 << (bits - 1);
  if (isLate(item) || (value >= -half && value < half)) return;
  if (value < 0 || value >= 2 * half) {
    context.warnLikeMars(token, `${token.text} does not fit in ${bits} bits, so ${value & (2 * half - 1)} is stored`);
  } else if (context.settings.warningsAreErrors && !context.extended) {
    context.warnLikeMars(token, `${syntax.simulator} warns that ${tooLarge(directive, item)}`);
  }
}

function tooLarge(directive: NumberDirective, { token }: Item): string {
  return `${token.text} does not fit in a signed \`${directive}\``;
}

function realOf(directive: NumberDirective, item: Item): number {
  const { kind, token } = item;
  // MARS reads the digits again as a decimal fraction: `010` is ten, and hexadecimal is refused.
  const decimal = (kind === "integer" || kind === "long") && !item.late && !/^[+-]?0x/i.test(token.text);
  const value = kind === "real" ? item.value : decimal ? (parseReal(token.text) ?? item.value) : undefined;
  if (value === undefined) {
    const hint = kind === "integer" ? "to give the bits in hexadecimal, use `.word`" : "write numbers like `-0.5`";
    throw new SourceError(token, `\`${directive}\` takes decimal numbers, not ${describe(item)}`, hint);
  }
  if (directive === ".float" && Math.abs(value) > LARGEST_FLOAT && !token.text.endsWith("Inf")) {
    throw new SourceError(token, `${token.text} is too large for a float, which ends at 3.4e38`, "use `.double`");
  }
  return value;
}
