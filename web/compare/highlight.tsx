import "../editor/syntax.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Language } from "../../cores/language.ts";
import type { Piece } from "../editor/c-pieces.ts";
import { type Dialect, dialectOf } from "../editor/dialect.ts";
import { useWork } from "../ui/use-work.ts";

/** Of a longer file, one stretch is shown at a time. */
export const MOST_LINES = 1500;
const MOST_COLUMNS = 300;

/** A stretch of a source, from the line with the index `first`. Without a `language` it is C. */
export function useHighlighted(text: string, first: number, language?: Language): JSX.Element[] {
  const lines = useMemo(() => {
    const all = text.trimEnd().split("\n", first + MOST_LINES);
    return all.slice(first).map((line) => line.slice(0, MOST_COLUMNS));
  }, [text, first]);
  // The grammar of C is fetched on first use, and the text is plain until then.
  const { value: c } = useWork(async () => (language ? undefined : import("../editor/c-pieces.ts")), language);
  return useMemo(() => {
    if (language) return lines.map((line) => highlight(line, dialectOf(language)));
    return (c?.piecesOfC(lines.join("\n")) ?? lines.map((line) => [{ text: line }])).map(codeOf);
  }, [lines, c, language]);
}

export function highlight(line: string, dialect: Dialect): JSX.Element {
  return codeOf(
    dialect
      .words(line)
      .flatMap(({ text, from, role }, index, words) => [
        { text: line.slice(words[index - 1]?.to ?? 0, from) },
        { text, role: role === "name" || role === "symbol" ? undefined : role },
      ]),
  );
}

function codeOf(pieces: readonly Piece[]): JSX.Element {
  const parts = pieces.map(({ text, role }, index) =>
    role ? (
      <span key={index} class={`code-${role === "definition" ? "label" : role}`}>
        {text}
      </span>
    ) : (
      text
    ),
  );
  return <code>{parts}</code>;
}
