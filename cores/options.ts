import { didYouMean, listOf } from "./support/suggest.ts";

export type OptionValue = string | number | boolean | readonly string[] | readonly number[];
export type Options = Readonly<Record<string, OptionValue | undefined>>;

export type OptionInfo = {
  help: string;
  default?: OptionValue;
  /** Of an option that is now worked out: its default until then, which a save state that does not record it had. */
  formerly?: OptionValue;
} & (
  | { type: "choice"; choices: readonly string[] }
  | { type: "integer" | "integers"; min: number; max: number }
  | { type: "boolean" | "text" | "texts" }
  /** A path, or paths, to be read from the program's files. */
  | { type: "file" | "files" }
);

export type OptionTable = Readonly<Record<string, OptionInfo>>;

export class OptionError extends Error {
  readonly option: string;

  constructor(option: string, message: string) {
    super(message);
    this.option = option;
  }
}

/** Checks options and fills in defaults. Any value may be given as text, as it is on a command line. */
export function resolveOptions(table: OptionTable, given: Readonly<Record<string, unknown>> = {}): Options {
  const options: Record<string, OptionValue | undefined> = {};
  for (const [name, info] of Object.entries(table)) if (info.default !== undefined) options[name] = info.default;
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(table, name)) {
      const known = Object.keys(table);
      const hint =
        didYouMean(name, known) ?? (known.length ? `its options are ${listOf(known, "and")}` : "it has no options");
      throw new OptionError(name, `this machine has no option "${name}"; ${hint}`);
    }
    if (value !== undefined) options[name] = convert(name, table[name], value);
  }
  return options;
}

function convert(name: string, info: OptionInfo, value: unknown): OptionValue {
  const refuse = (wanted: string, found: unknown): never => {
    throw new OptionError(name, `option "${name}" must be ${wanted}, not ${JSON.stringify(found)}`);
  };
  const text = (item: unknown): string =>
    typeof item === "string" || typeof item === "number" ? String(item) : refuse("text", item);
  const integer = (item: unknown, min: number, max: number): number => {
    const number = typeof item === "string" && item.trim() ? Number(item) : item;
    const fits = typeof number === "number" && Number.isInteger(number) && number >= min && number <= max;
    return fits ? number : refuse(`a whole number from ${min} to ${max}`, item);
  };
  const items = (): unknown[] => (Array.isArray(value) ? value : text(value).split(","));

  switch (info.type) {
    case "choice":
      return info.choices.includes(String(value)) ? String(value) : refuse(listOf(info.choices, "or"), value);
    case "boolean":
      return /^(true|false)$/.test(String(value)) ? String(value) === "true" : refuse("true or false", value);
    case "integer":
      return integer(value, info.min, info.max);
    case "integers":
      return items().map((item) => integer(item, info.min, info.max));
    case "text":
    case "file":
      return text(value);
    case "texts":
    case "files":
      return items().map(text);
  }
}
