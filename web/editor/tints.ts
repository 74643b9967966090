import "./tints.css";
import { Decoration, EditorView } from "@codemirror/view";
import { built, fileName } from "./built.ts";

const TINTS = 6;

/** The class that colours a source line, and its instructions wherever they are listed. Near lines never share one. */
export function tintOf(line: number): string {
  return `code-tint code-tint-${line % TINTS}`;
}

/** Colours the lines that became instructions. */
export const tints = EditorView.decorations.compute([built], (state) => {
  const { doc } = state;
  const file = state.facet(fileName);
  const spans = state.field(built).program?.sourceMap.filter((span) => span.kind === "code" && span.file === file);
  const lines = [...new Set(spans?.map(({ line }) => line))].filter((line) => line >= 1 && line <= doc.lines);
  return Decoration.set(
    lines.map((line) => Decoration.line({ class: tintOf(line) }).range(doc.line(line).from)),
    true,
  );
});
