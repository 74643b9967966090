import { LIMITS } from "../limits.ts";
import { listOf } from "../support/suggest.ts";
import { FatalSourceError, SourceError } from "./diagnostics.ts";
import type { LineStream } from "./line-stream.ts";
import { privateName } from "./symbols.ts";
import type { Line, Token } from "./tokens.ts";

export interface Macro {
  name: string;
  parameters: readonly string[];
  /** Names that each expansion gets a private copy of. */
  locals: readonly string[];
  body: readonly Line[];
}

/** Macros by name, overloaded by their number of parameters. A later definition replaces an earlier one. */
export class Macros {
  private readonly byName = new Map<string, Map<number, Macro>>();
  private readonly ignoreCase: boolean;
  private expansions = 0;

  constructor(ignoreCase: boolean) {
    this.ignoreCase = ignoreCase;
  }

  define(macro: Macro): void {
    const overloads = this.byName.get(this.key(macro.name)) ?? new Map<number, Macro>();
    this.byName.set(this.key(macro.name), overloads.set(macro.parameters.length, macro));
  }

  has(name: string): boolean {
    return this.byName.size > 0 && this.byName.has(this.key(name));
  }

  names(): string[] {
    return [...this.byName.keys()];
  }

  select(call: Token, argumentCount: number): Macro {
    const overloads = this.byName.get(this.key(call.text));
    const macro = overloads?.get(argumentCount);
    if (macro) return macro;
    const counts = listOf([...(overloads?.keys() ?? [])].sort().map(String), "or");
    const noun = counts === "1" ? "argument" : "arguments";
    throw new SourceError(call, `macro \`${call.text}\` takes ${counts} ${noun}, not ${argumentCount}`);
  }

  /** Puts the body in front of the other lines, in a dialect where a macro may not call itself. */
  call(macro: Macro, args: readonly (readonly Token[])[], name: Token, lines: LineStream): void {
    const key = `${macro.name}/${args.length}`;
    if (lines.isInside("macro", key)) throw new SourceError(name, `macro \`${macro.name}\` calls itself`);
    lines.insert("macro", key, this.expand(macro, args), name);
  }

  /** The body with arguments and private names put in. They take the place of what they replace, for errors. */
  *expand(macro: Macro, args: readonly (readonly Token[])[]): Generator<Line> {
    const scope = ++this.expansions;
    const bound = new Map(macro.parameters.map((name, index) => [this.key(name), args[index] ?? []]));
    const locals = new Set(macro.locals.map((name) => this.key(name)));
    for (const line of macro.body) {
      yield substitute(line, (token) => {
        const key = this.key(token.text);
        return bound.get(key) ?? (locals.has(key) ? [{ ...token, text: privateName(token.text, scope) }] : undefined);
      });
    }
  }

  private key(name: string): string {
    return this.ignoreCase ? name.toLowerCase() : name;
  }
}

/** Replaces each name for which `replacement` has tokens. */
export function substitute(line: Line, replacement: (name: Token) => readonly Token[] | undefined): Line {
  const result: Token[] = [];
  for (const token of line) {
    const tokens = token.kind === "name" ? replacement(token) : undefined;
    if (!tokens) result.push(token);
    else if (result.length + tokens.length > LIMITS.expandedLineTokens) {
      throw new FatalSourceError(token, `this line expands to more than ${LIMITS.expandedLineTokens} tokens`);
    } else {
      tokens.forEach(({ kind, text, spaced }, index) => {
        result.push({ ...token, kind, text, spaced: index === 0 ? token.spaced : spaced });
      });
    }
  }
  return result;
}
