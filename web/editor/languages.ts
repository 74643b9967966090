import { indentMore, insertTab } from "@codemirror/commands";
import { ensureSyntaxTree, HighlightStyle, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Diagnostic } from "../../cores/asm/diagnostics.ts";
import type { Language } from "../../cores/language.ts";
import { completeAssembly } from "./assistance.ts";
import type { Dialect, Role, Word } from "./dialect.ts";

const STYLES: Readonly<Record<Role, string | null>> = {
  comment: "comment",
  string: "string",
  number: "number",
  definition: "labelName",
  instruction: "keyword",
  operation: "macroName",
  directive: "meta",
  register: "atom",
  name: null,
  symbol: null,
};

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: "code-comment" },
    { tag: tags.string, class: "code-string" },
    { tag: [tags.number, tags.bool, tags.null], class: "code-number" },
    { tag: tags.keyword, class: "code-instruction" },
    { tag: [tags.meta, tags.macroName], class: "code-directive" },
    { tag: [tags.atom, tags.self, tags.typeName], class: "code-register" },
    {
      tag: [tags.labelName, tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
      class: "code-label",
    },
  ]),
);

/** CodeMirror's grammars, by the name that a `Language` asks for. Each is fetched on first use. */
export const GRAMMARS: Readonly<Record<NonNullable<Language["grammar"]>, () => Promise<Extension>>> = {
  async python() {
    const { python } = await import("@codemirror/lang-python");
    return [python(), indentUnit.of("    "), keymap.of([{ key: "Tab", run: indentMore }])];
  },
};

/** C is only ever shown, since no machine builds it. */
export async function cGrammar(): Promise<Extension> {
  return StreamLanguage.define((await import("@codemirror/legacy-modes/mode/clike")).c);
}

export function assemblyLanguage(dialect: Dialect): Extension {
  const language = StreamLanguage.define<{ words: Word[]; inComment: boolean }>({
    startState: () => ({ words: [], inComment: false }),
    token(stream, state) {
      if (stream.sol()) state.words = dialect.words(stream.string);
      if (state.inComment) {
        state.inComment = !stream.match(/^.*?\*\//);
        if (state.inComment) stream.skipToEnd();
        return "comment";
      }
      const word = state.words.find(({ to }) => to > stream.pos);
      const blank = !word || word.from > stream.pos;
      stream.pos = blank ? (word?.from ?? stream.string.length) : word.to;
      if (blank) return null;
      state.inComment = word.text === "/*";
      return state.inComment ? "comment" : STYLES[word.role];
    },
    languageData: { commentTokens: { line: dialect.language.commentMark }, autocomplete: completeAssembly },
  });
  return [language, EditorState.tabSize.of(8), indentUnit.of("\t"), keymap.of([{ key: "Tab", run: insertTab }])];
}

const PARSE_MS = 50;

/**
 * A language with a grammar is compiled only once it runs, so until then the editor's own parser is asked. It is not
 * the machine's, which is why this is a warning.
 */
export function syntaxSlips(state: EditorState, file: string): Diagnostic[] {
  const cursor = ensureSyntaxTree(state, state.doc.length, PARSE_MS)?.cursor();
  while (cursor?.next()) {
    if (!cursor.type.isError) continue;
    const { number, from } = state.doc.lineAt(cursor.from);
    const [message, hint] = ["this looks like a syntax error", "check the colons, brackets, quotes and indentation"];
    return [{ severity: "warning", file, line: number, column: cursor.from - from + 1, message, hint }];
  }
  return [];
}
