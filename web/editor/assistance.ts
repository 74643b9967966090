import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { Help } from "../../cores/language.ts";
import { hex } from "../../cores/support/numerals.ts";
import type { FileLine } from "../../harness/program/file-line.ts";
import { SourceIndex } from "../../harness/program/source-index.ts";
import { built, fileName } from "./built.ts";
import type { Word } from "./dialect.ts";

const SHOWN_FORMS = 10;

/** With its place in the whole text. */
function wordAt(state: EditorState, position: number): Word | undefined {
  const { from, text } = state.doc.lineAt(position);
  const touching = state
    .field(built)
    .dialect.words(text)
    .map((word) => ({ ...word, from: from + word.from, to: from + word.to }))
    .filter((word) => word.from <= position && position <= word.to);
  return touching.find(({ role }) => role !== "symbol") ?? touching[0];
}

function helpOn(state: EditorState, word: Word): Help | undefined {
  const { dialect, program } = state.field(built);
  const { text: name, role } = word;
  const register = role === "register" && dialect.registers.get(name.toLowerCase());
  if (register) return { name, forms: [register.label], summary: register.purpose };
  const value =
    program && (role === "name" || role === "definition") ? new SourceIndex(program).symbol(name) : undefined;
  if (value === undefined) return dialect.help(word);
  const isLabel = program?.labels.some((label) => label.toLowerCase() === name.toLowerCase());
  const digits = isLabel ? (program?.architecture?.addressBits ?? 16) / 4 : 1;
  return { name, forms: [`${name} = ${hex(value, digits)} (${value})`], summary: isLabel ? "Label" : "Constant" };
}

/** On the word at the cursor, or else on its line's instruction: hover help for keyboards and fingers. */
export function helpAtCursor(state: EditorState): Help | undefined {
  const { head } = state.selection.main;
  const word = wordAt(state, head);
  const words = state.field(built).dialect.words(state.doc.lineAt(head).text);
  const operation = words.find(({ role }) => role === "instruction" || role === "directive");
  return (word && helpOn(state, word)) ?? (operation && helpOn(state, operation));
}

function helpElement({ forms, summary }: Help): HTMLElement {
  const element = (tag: string, textContent: string): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent });
  const more = forms.length > SHOWN_FORMS ? [`and ${forms.length - SHOWN_FORMS} more forms`] : [];
  const box = Object.assign(document.createElement("div"), { className: "code-help" });
  box.append(element("pre", [...forms.slice(0, SHOWN_FORMS), ...more].join("\n")), element("p", summary));
  return box;
}

export const hoverHelp = hoverTooltip(({ state }, position) => {
  const word = wordAt(state, position);
  const help = word && helpOn(state, word);
  return help ? { pos: word.from, end: word.to, create: () => ({ dom: helpElement(help) }) } : null;
});

export function completeAssembly({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const { dialect, program } = state.field(built);
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  const [typed] = /[\w.$]*$/.exec(before.slice(-200)) as string[];
  // A letter stands in for what is still to be typed.
  const role = dialect.words(` ${before}_`).at(-1)?.role;
  if (!typed && !explicit) return null;

  let options: Completion[];
  if (role === "operation") {
    const inCase = (name: string): string =>
      /^\W*[A-Z]/.test(typed) ? name.toUpperCase() : typed ? name.toLowerCase() : name;
    options = [...dialect.instructions.values(), ...dialect.directives.values()].map((help) => ({
      label: inCase(help.name),
      info: () => helpElement(help),
    }));
  } else if (role === "name") {
    const registers = new Set(dialect.registers.values());
    const names = new Set([
      ...dialect.definitions(state.doc.toString()).map(({ name }) => name),
      ...Object.keys(program?.symbols ?? {}),
    ]);
    options = [
      ...Array.from(registers, ({ label, purpose }) => ({ label, detail: purpose, boost: 1 })),
      ...Array.from(names, (label) => ({ label })),
    ];
  } else return null;
  return { from: pos - typed.length, options, validFor: /^[\w.$]*$/ };
}

/** Where the name at a position is defined: nearest first, since local labels repeat, and then in other files. */
export function definitionAt(state: EditorState, position: number): FileLine | undefined {
  const { dialect, program } = state.field(built);
  const wanted = wordAt(state, position)?.text;
  if (wanted === undefined) return undefined;
  const [here, from] = [state.facet(fileName), state.doc.lineAt(position).number];
  const others = Object.entries(program?.sources ?? {}).filter(([file]) => file !== here);
  const found = [[here, state.doc.toString()], ...others].flatMap(([file, text]) =>
    dialect
      .definitions(text)
      .filter(({ name }) => name.toLowerCase() === wanted.toLowerCase())
      .sort((a, b) => Math.abs(a.line - from) - Math.abs(b.line - from))
      .map((definition) => ({ ...definition, file })),
  );
  return found.find(({ name }) => name === wanted) ?? found[0];
}
