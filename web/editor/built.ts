import { type EditorState, Facet, StateEffect, StateField } from "@codemirror/state";
import type { Program } from "../../cores/backend.ts";
import type { Language } from "../../cores/language.ts";
import { type Dialect, dialectOf } from "./dialect.ts";

/** The name of the editor's file, as the program's diagnostics and source map have it. */
export const fileName = Facet.define<string, string>({ combine: ([name]) => name });

/** The machine's language, which serves until a build brings a more exact one. */
export const machineLanguage = Facet.define<Language, Language>({ combine: ([language]) => language });

export const setProgram = StateEffect.define<Program>();

export interface Built {
  dialect: Dialect;
  /** The latest build that had no errors, or else the latest: a half-typed line should not cost the labels. */
  program?: Program;
}

export const built = StateField.define<Built>({
  create: (state) => ({ dialect: dialectOf(state.facet(machineLanguage)) }),
  update(value, { effects }) {
    const program = effects.find((effect) => effect.is(setProgram))?.value as Program | undefined;
    if (!program) return value;
    const dialect = program.architecture ? dialectOf(program.architecture) : value.dialect;
    return { dialect, program: program.ok || !value.program?.ok ? program : value.program };
  },
});

/** Lines count from 1. One that is beyond the text is taken as the nearest. */
export function lineAt(state: EditorState, line: number): ReturnType<EditorState["doc"]["line"]> {
  return state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
}
