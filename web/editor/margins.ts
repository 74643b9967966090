import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import type { Architecture } from "../../cores/architecture.ts";
import type { Program, SourceSpan } from "../../cores/backend.ts";
import { hexDigits } from "../../cores/support/numerals.ts";
import { unitAt } from "../../harness/program/disassembly.ts";
import { fileName, setProgram } from "./built.ts";
import { lineAfter } from "./line-follower.ts";

/** Markers by line, which follow their lines through typing and go when their lines do. */
class LineMarkers {
  readonly field: StateField<RangeSet<GutterMarker>>;
  private readonly replace = StateEffect.define<readonly (readonly [number, GutterMarker])[]>();

  constructor() {
    this.field = StateField.define<RangeSet<GutterMarker>>({
      create: () => RangeSet.empty,
      update: (markers, transaction) => {
        const { effects, docChanged, startState, newDoc } = transaction;
        const given = effects.find((effect) => effect.is(this.replace))?.value as [number, GutterMarker][] | undefined;
        if (given) {
          const inside = given.filter(([line]) => line >= 1 && line <= newDoc.lines);
          return RangeSet.of(
            inside.map(([line, marker]) => marker.range(newDoc.line(line).from)),
            true,
          );
        }
        if (!docChanged) return markers;
        const moved = new Map<number, GutterMarker>();
        for (const cursor = markers.iter(); cursor.value; cursor.next()) {
          const line = lineAfter(transaction, startState.doc.lineAt(cursor.from).number);
          if (line !== undefined) moved.set(newDoc.line(line).from, cursor.value);
        }
        return RangeSet.of(
          Array.from(moved, ([from, marker]) => marker.range(from)),
          true,
        );
      },
    });
  }

  set(markers: readonly (readonly [number, GutterMarker])[]): StateEffect<unknown> {
    return this.replace.of(markers);
  }

  lines(state: EditorState): number[] {
    const lines: number[] = [];
    for (const cursor = state.field(this.field).iter(); cursor.value; cursor.next())
      lines.push(state.doc.lineAt(cursor.from).number);
    return lines;
  }
}

class Marker extends GutterMarker {
  constructor(draw?: () => HTMLElement, className = "") {
    super();
    this.toDOM = draw;
    this.elementClass = className;
  }
}

function span(className: string, textContent = ""): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent });
}

const PLAIN = new Marker(undefined, "code-marked");

export function plainMarks(lines: readonly (number | undefined)[]): [number, GutterMarker][] {
  return lines.flatMap((line) => (line === undefined ? [] : [[line, PLAIN]]));
}

export const currentLine = new LineMarkers();
export const faultLine = new LineMarkers();
export const breakpoints = new LineMarkers();
export const profile = new LineMarkers();
const listing = new LineMarkers();

function shaded(markers: LineMarkers, className: string): Extension {
  const shade = Decoration.line({ class: className });
  return EditorView.decorations.compute([markers.field], (state) =>
    Decoration.set(markers.lines(state).map((line) => shade.range(state.doc.line(line).from))),
  );
}

export const marks: Extension = [
  [currentLine, faultLine, breakpoints, profile, listing].map(({ field }) => field),
  shaded(currentLine, "code-current"),
  shaded(faultLine, "code-fault"),
];

export function breakpointMargin(toggle: (view: EditorView, line: { from: number }) => boolean): Extension {
  return gutter({
    class: "code-breakpoints",
    renderEmptyElements: true,
    markers: (view) => view.state.field(breakpoints.field),
    domEventHandlers: { click: toggle },
  });
}

export const profileMargin = gutter({ class: "code-profile", markers: (view) => view.state.field(profile.field) });

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function profileMarks(counts: ReadonlyMap<number, number> = new Map()): [number, GutterMarker][] {
  const most = [...counts.values()].reduce((a, b) => Math.max(a, b), 1);
  const bar = (count: number) => (): HTMLElement => {
    const element = span("code-bar", COMPACT.format(count));
    element.style.setProperty("--share", `${(100 * count) / most}%`);
    element.title = count.toLocaleString("en");
    return element;
  };
  return [...counts].filter(([, count]) => count > 0).map(([line, count]) => [line, new Marker(bar(count))]);
}

export const listingMargin = gutter({ class: "code-listing", markers: (view) => view.state.field(listing.field) });

/** The effects that tell the editor of a build. After one with errors, the margin keeps what it had. */
export function programEffects(state: EditorState, program: Program): StateEffect<unknown>[] {
  const { ok, architecture, sourceMap } = program;
  if (!ok || !architecture) return [setProgram.of(program)];
  const file = state.facet(fileName);
  const byLine = new Map<number, SourceSpan>();
  for (const each of sourceMap) {
    const before = byLine.get(each.line);
    if (each.file !== file || (before && before.address + before.size !== each.address)) continue;
    byLine.set(each.line, before ? { ...before, size: before.size + each.size } : each);
  }
  const markers = Array.from(
    byLine,
    ([line, each]) => [line, new Marker(() => listed(program, architecture, each))] as const,
  );
  return [setProgram.of(program), listing.set(markers)];
}

const LISTED_DIGITS = 8;
const LISTED_INSTRUCTIONS = 12;

/** The address and the first of the code. Its tooltip has the instructions that the line became. */
function listed(program: Program, architecture: Architecture, { address, size, kind }: SourceSpan): HTMLElement {
  const { unitBits, addressBits, cellUnits } = architecture;
  const peek = (at: number): number => unitAt(program, at);
  const digitsAt = (start: number, count: number): string => {
    const units = Array.from({ length: count }, (_, offset) => hexDigits(peek(start + offset), unitBits / 4));
    // An instruction that is one whole word is read as a number, as its manual shows it.
    const oneWord = kind === "code" && cellUnits > 1;
    return (oneWord ? units.reverse() : units).join(unitBits === 8 ? "" : " ");
  };
  const shown = Math.min(size, (LISTED_DIGITS * 4) / unitBits);
  const element = span("code-listed", hexDigits(address, addressBits / 4));
  element.append(span("code-units", ` ${digitsAt(address, shown)}${size > shown ? "…" : ""}`));
  const lines: string[] = [];
  for (let at = address; kind === "code" && at < address + size && lines.length < LISTED_INSTRUCTIONS; ) {
    const instruction = architecture.decode(peek, at);
    lines.push(`${hexDigits(at, addressBits / 4)}  ${digitsAt(at, instruction.size)}  ${instruction.text}`);
    at += instruction.size;
  }
  element.title = lines.join("\n") || `${(size * unitBits) / 8} bytes`;
  return element;
}
