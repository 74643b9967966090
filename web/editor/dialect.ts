import type { RegisterInfo } from "../../cores/architecture.ts";
import type { Token } from "../../cores/asm/tokens.ts";
import type { Help, Language } from "../../cores/language.ts";
import { getOrAdd } from "../../cores/support/collections.ts";

/** `operation` is a name where an instruction would stand: a macro, or a mistake. */
export type Role = Token["kind"] | "definition" | "instruction" | "directive" | "operation" | "register";

export interface Word {
  text: string;
  /** Counted from 0. */
  from: number;
  to: number;
  role: Role;
}

export interface Definition {
  name: string;
  line: number;
}

/** The rest of a longer line is left plain. */
const LONGEST_LINE = 2000;

/** What the editor knows of a machine's source, all of it from its `Language`. */
export class Dialect {
  readonly instructions: ReadonlyMap<string, Help>;
  readonly directives: ReadonlyMap<string, Help>;
  /** By every spelling that source may use, in lower case. */
  readonly registers = new Map<string, RegisterInfo>();
  readonly language: Language;

  constructor(language: Language) {
    const { instructions, directives, registers, registerAliases } = language;
    const byName = (list: readonly Help[]): Map<string, Help> =>
      new Map(list.map((help) => [help.name.toLowerCase(), help]));
    this.language = language;
    this.instructions = byName(instructions);
    this.directives = byName(directives);
    for (const register of registers) this.registers.set(register.label.toLowerCase(), register);
    for (const [alias, name] of Object.entries(registerAliases)) {
      const register = registers.find((each) => each.name === name);
      const sigil = /^\W*/.exec(register?.label ?? "")?.[0];
      if (register)
        this.registers.set(
          alias.replace(/^\W*/, () => sigil ?? ""),
          register,
        );
    }
  }

  /** Assemblers differ on whether a directive has a dot or a hash before it. */
  directive(name: string): Help | undefined {
    const bare = name.toLowerCase().replace(/^[.#]/, "");
    return this.directives.get(name.toLowerCase()) ?? this.directives.get(bare) ?? this.directives.get(`.${bare}`);
  }

  help({ text, role }: Word): Help | undefined {
    if (role === "instruction") return this.instructions.get(text.toLowerCase());
    return role === "directive" ? this.directive(text) : undefined;
  }

  words(line: string): Word[] {
    const tokens = this.language.lexer.tokenize(line.slice(0, LONGEST_LINE), "", 1);
    let operated = false;
    return tokens.map((token, index) => {
      const role = operated ? this.operandRole(token) : this.leadingRole(tokens, index);
      operated ||= role === "instruction" || role === "directive" || role === "operation";
      return { text: token.text, from: token.column - 1, to: token.column - 1 + token.text.length, role };
    });
  }

  /** The labels, and the constants and macros that a directive names. */
  definitions(text: string): Definition[] {
    return text.split("\n").flatMap((line, index) => this.definedBy(line).map((name) => ({ name, line: index + 1 })));
  }

  private definedBy(line: string): string[] {
    const { definition } = this.language;
    if (definition) return definition.exec(line)?.slice(1) ?? [];
    const words = this.words(line);
    const defines = (at: number): boolean =>
      words[at].role === "definition" ||
      (at === 1 && words[0].role === "directive" && /^\W?(eq[uv]|def(ine)?|macro)$/i.test(words[0].text));
    return words.filter((_, at) => defines(at)).map((word) => word.text);
  }

  private operandRole({ kind, text }: Token): Role {
    return kind === "name" && this.registers.has(text.toLowerCase()) ? "register" : kind;
  }

  private leadingRole(tokens: readonly Token[], index: number): Role {
    const { kind, text, column } = tokens[index];
    const next = tokens.at(index + 1)?.text ?? "";
    if (kind !== "name") return kind;
    if (next === ":" || (index === 1 && tokens[0].text === ":")) return "definition";
    if (this.instructions.has(text.toLowerCase())) return "instruction";
    const known = next === "=" || this.instructions.has(next.toLowerCase()) || this.directive(next) !== undefined;
    if (this.directive(text)) return "directive";
    return index === 0 && (known || (column === 1 && next === "")) ? "definition" : "operation";
  }
}

const dialects = new Map<string, Dialect>();

/** Each build may bring a new `Architecture` that says the same. */
export function dialectOf(language: Language): Dialect {
  const key = `${language.name} ${language.instructions.length}`;
  return getOrAdd(dialects, key, () => new Dialect(language));
}
