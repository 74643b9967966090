/** YAML reads `3.0`, `007` and `0x2a` as numbers. Where a spec means text, they must stay as they were written. */
import type { KeyPath } from "./problems.ts";

/** A value that does not print as it was spelt, on its way to a place that will choose between the two. */
export class Spelt {
  readonly plain: number | string;
  readonly text: string;

  constructor(plain: number | string, text: string) {
    this.plain = plain;
    this.text = text;
  }
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

/** The values of placeholders, which may end up anywhere. */
const VARIABLES = anyOf(
  /(^scenarios\.\d+|\.repeat)\.cases(\.|$)/,
  /\.do\.with(\.|$)/,
  /^scenarios\.\d+\.random\.(.+\.oneOf\.|recorded\.\d+\.with\.)/,
);
const TEXTS = anyOf(
  /^(scenarios\.\d+\.)?(stdin|files(\..+)?|options\.arguments(\.\d+)?)$/,
  /^scenarios\.\d+\.name$/,
  /\.\d+\.(input|type)$/,
  /\.(memory\..+|call\.(args|stack|returns)(\..+)?)\.string$/,
  /\.evaluate(\..+)?$/,
  /(^|\.)(expect|until|not|when|(any|all|always)\.\d+)\.(console|text|files(\..+)?|fault\.message)(\.equals|\.matches|\.contains(\.\d+)?)?$/,
);
/** A float register takes `0x3` as bits, and `3.0` as a float. */
const REGISTERS = /\.registers\.[^.]+(\.(equals|not|min|max|oneOf\.\d+))?$/;

/** What a spelt value is at `path` in a spec. */
export function settleInSpec(value: Spelt, path: KeyPath): Spelt | number | string {
  const place = path.join(".");
  if (VARIABLES.test(place)) return value;
  return TEXTS.test(place) || (typeof value.plain === "number" && REGISTERS.test(place)) ? value.text : value.plain;
}

/** A placeholder's value, as a message shows it. */
export function spell(value: unknown): string {
  if (value instanceof Spelt) return typeof value.plain === "number" ? value.text : JSON.stringify(value.text);
  if (Array.isArray(value)) return `[${value.map(spell).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${spell(item)}`);
  return `{${entries.join(",")}}`;
}
