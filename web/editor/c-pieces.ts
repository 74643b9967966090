import { StreamLanguage } from "@codemirror/language";
import { c } from "@codemirror/legacy-modes/mode/clike";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import type { Role } from "./dialect.ts";

export interface Piece {
  text: string;
  role?: string;
}

const ROLES = tagHighlighter([
  { tag: tags.comment, class: "comment" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.keyword, class: "instruction" },
  { tag: tags.meta, class: "directive" },
  { tag: tags.typeName, class: "register" },
] satisfies { tag: unknown; class: Role }[]);

/** Each line of C in pieces, for showing it without an editor. The roles are those of the nearest thing in assembly. */
export function piecesOfC(text: string): Piece[][] {
  const lines: Piece[][] = [[]];
  const tree = StreamLanguage.define(c).parser.parse(text);
  const add = (piece: string, role: string): void => void lines[lines.length - 1].push({ text: piece, role });
  highlightCode(text, tree, ROLES, add, () => lines.push([]));
  return lines;
}
