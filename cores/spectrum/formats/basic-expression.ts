// The numbers that a tape's loader works out. Whatever needs more of BASIC than this is NaN.
import { type Item, keyword } from "./basic.ts";

const MAX_STATEMENT_ITEMS = 500;
/** Where BASIC puts the 21 user-defined graphics. */
const GRAPHICS_START = 0xff58;

export interface Scope {
  variables: ReadonlyMap<string, number>;
  peek(address: number): number;
}

type Operators = ReadonlyMap<Item, (left: number, right: number) => number>;

/** The loosest first. */
const LEVELS: readonly Operators[] = [
  new Map([
    ["=", (left, right) => Number(left === right)],
    ["<", (left, right) => Number(left < right)],
    [">", (left, right) => Number(left > right)],
    [keyword("<="), (left, right) => Number(left <= right)],
    [keyword(">="), (left, right) => Number(left >= right)],
    [keyword("<>"), (left, right) => Number(left !== right)],
  ]),
  new Map([
    ["+", (left, right) => left + right],
    ["-", (left, right) => left - right],
  ]),
  new Map([
    ["*", (left, right) => left * right],
    ["/", (left, right) => left / right],
  ]),
];

const FUNCTIONS = new Map<Item | undefined, (value: number) => number>([
  ["-", (value) => -value],
  [keyword("SGN"), Math.sign],
  [keyword("INT"), Math.floor],
  [keyword("ABS"), Math.abs],
  [keyword("SQR"), Math.sqrt],
  [keyword("EXP"), Math.exp],
  [keyword("SIN"), Math.sin],
  [keyword("COS"), Math.cos],
]);

export function isText(item: Item | undefined): item is string {
  return typeof item === "string" && item.startsWith('"');
}

/** Takes an expression off `items`. */
export function takeNumber(items: Item[], scope: Scope, level = 0): number {
  if (items.length > MAX_STATEMENT_ITEMS) return Number.NaN;
  if (level === LEVELS.length) return takeFactor(items, scope);
  let left = takeNumber(items, scope, level + 1);
  for (let apply = LEVELS[level].get(items[0]); apply; apply = LEVELS[level].get(items[0])) {
    items.shift();
    const right = takeNumber(items, scope, level + 1);
    left = Number.isNaN(left + right) ? Number.NaN : apply(left, right);
  }
  return left;
}

/** Takes the name of a variable off `items`. It is empty if there is none. */
export function takeName(items: Item[]): string {
  let name = "";
  while (typeof items[0] === "string" && /^[a-z\d]$/i.test(items[0])) name += items.shift();
  return name.toLowerCase();
}

function takeFactor(items: Item[], scope: Scope): number {
  const name = takeName(items);
  if (name) return scope.variables.get(name) ?? Number.NaN;
  const item = items.shift();
  if (typeof item === "number") return item;
  const apply = FUNCTIONS.get(item);
  if (apply) return apply(takeFactor(items, scope));
  switch (item) {
    case "(": {
      const inner = takeNumber(items, scope);
      return items.shift() === ")" ? inner : Number.NaN;
    }
    case keyword("PI"):
      return Math.PI;
    case keyword("NOT"): {
      const value = takeNumber(items, scope);
      return Number.isNaN(value) ? value : Number(value === 0);
    }
    case keyword("PEEK"):
      return scope.peek(Math.round(takeFactor(items, scope)));
    default:
      return isText(items[0]) ? ofText(item, String(items.shift()).slice(1), scope) : Number.NaN;
  }
}

function ofText(name: Item | undefined, text: string, scope: Scope): number {
  if (name === keyword("CODE")) return text.charCodeAt(0) || 0;
  if (name === keyword("LEN")) return text.length;
  if (name === keyword("USR")) return GRAPHICS_START + 8 * (text.toLowerCase().charCodeAt(0) - "a".charCodeAt(0));
  if (name !== keyword("VAL")) return Number.NaN;
  const parts = text.match(/[\d.]+(?:e[-+]?\d+)?|\S/gi) ?? [];
  const items = parts.map((part) => (/^[\d.]/.test(part) ? Number(part) : part));
  const value = takeNumber(items, scope);
  return items.length === 0 ? value : Number.NaN;
}
