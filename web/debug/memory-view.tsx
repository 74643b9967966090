import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { readNumber } from "../../harness/emulator/expression.ts";
import { type Format, formatAddress, formatValue, widthOf } from "../panels/formats.ts";
import { useSize } from "../ui/layout.ts";
import { type PanelProps, useChanges } from "./parts.tsx";

interface Row {
  start: number;
  size: number;
  label: string | undefined;
  /** The label has a line of its own, instead of the place of the row's text. */
  above: boolean;
}

/** As in the style sheet. */
const LINE_PX = 18;
const CHARACTER_PX = 7.25;
const SCROLLBAR_PX = 16;

/** The program's first data, or else its first code. */
function firstOfInterest({ program: { sourceMap }, cpu }: Emulator): number {
  return sourceMap.find(({ kind }) => kind === "data")?.address ?? cpu.pc;
}

/** A window on the whole address space. Only the rows in sight exist, so it scrolls by itself. */
export function MemoryView({ workspace, live, format }: PanelProps & { format: Format }): JSX.Element {
  const changed = useChanges(live);
  const { emulator } = live;
  const { unitBits, addressBits } = emulator.cpu.architecture;
  const [box, { width, height }] = useSize<HTMLDivElement>();
  const wanted = workspace.memoryAt.value;
  const [top, setTop] = useState(wanted?.address ?? firstOfInterest(emulator));
  const [selected, setSelected] = useState<number | undefined>(undefined);
  const scrolled = useRef({ pixels: 0, touchY: 0 });
  useLayoutEffect(() => {
    if (wanted) setTop(wanted.address);
    setSelected(wanted?.address);
  }, [wanted]);

  const units = emulator.cpu.architecture.cellUnits;
  const cellWidth = widthOf(units * unitBits, format) + 1;
  const room = (width - SCROLLBAR_PX) / CHARACTER_PX - addressBits / 4 - 2;
  const columns = 2 ** Math.max(0, Math.min(4, Math.floor(Math.log2(Math.max(1, room / (cellWidth + units))))));
  const rowUnits = columns * units;
  const lines = Math.max(1, Math.floor(height / LINE_PX));
  const size = 2 ** addressBits;
  const first = Math.max(0, Math.min(top - (top % rowUnits), size - Math.ceil(lines / 2) * rowUnits));

  const rows: Row[] = [];
  let end = first;
  for (let used = 0; end < size; end += rowUnits) {
    const more = rowsOf(end, rowUnits, emulator, (cells) => room - cells * cellWidth);
    used += more.length + more.filter(({ above }) => above).length;
    if (used > lines && rows.length > 0) break;
    rows.push(...more);
  }

  const scrollBy = (pixels: number): void => {
    const total = scrolled.current.pixels + pixels;
    scrolled.current.pixels = total % LINE_PX;
    setTop(Math.max(0, first + Math.trunc(total / LINE_PX) * rowUnits));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = end - first;
    const moves = {
      ArrowLeft: -units,
      ArrowRight: units,
      ArrowUp: -rowUnits,
      ArrowDown: rowUnits,
      PageUp: -page,
      PageDown: page,
    };
    const move = moves[event.key as keyof typeof moves];
    if (move === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(size - units, current + move));
    if (next < first || next >= end) setTop(Math.max(0, first + Math.sign(move) * Math.max(rowUnits, Math.abs(move))));
    setSelected(next);
    requestAnimationFrame(() => box.current?.querySelector<HTMLElement>("button[tabindex='0']")?.focus());
  };
  const current = selected !== undefined && selected >= first && selected < end ? selected - (selected % units) : first;

  const cell = (address: number): JSX.Element => {
    const value = readNumber(emulator, address, units);
    const classes = [
      "dbg-cell",
      changed(address, value) ?? (value === 0 ? "zero" : ""),
      selected !== undefined && address === selected - (selected % units) ? "selected" : "",
    ];
    return (
      <button
        key={address % rowUnits}
        type="button"
        class={classes.join(" ")}
        title={emulator.source.describe(address)}
        tabIndex={address === current ? 0 : -1}
        onKeyDown={onKeyDown}
        onClick={({ currentTarget }) => {
          setSelected(address);
          workspace.questions.ask({ address, size: units }, currentTarget.getBoundingClientRect());
        }}
      >
        {formatValue(value, units * unitBits, format)}
      </button>
    );
  };
  return (
    <div
      ref={box}
      class="dbg-memory-view"
      style={{ "--cell": `${cellWidth}ch`, "--address": `${addressBits / 4 + 1}ch` }}
      onWheel={(event) => {
        event.preventDefault();
        scrollBy(event.deltaMode === 0 ? event.deltaY / 2 : event.deltaY * LINE_PX);
      }}
      onTouchStart={({ touches }) => (scrolled.current.touchY = touches[0].clientY)}
      onTouchMove={({ touches }) => {
        scrollBy(scrolled.current.touchY - touches[0].clientY);
        scrolled.current.touchY = touches[0].clientY;
      }}
    >
      <div>
        {rows.map(({ start, size: length, label, above }, index) => (
          // Rows are reused as they scroll, or a finger would lose the one that it began on.
          <div key={index}>
            <div class="dbg-name">{above && label}</div>
            <div class="dbg-memory-row">
              <span class="quiet">{formatAddress(start, emulator)}</span>
              {Array.from({ length: length / units }, (_, column) => cell(start + column * units))}
              <span class={label && !above ? "dbg-name" : "quiet"}>
                {label && !above ? label : textOf(emulator.read(start, length))}
              </span>
            </div>
          </div>
        ))}
      </div>
      <input
        type="range"
        aria-label="Position in memory"
        aria-valuetext={formatAddress(first, emulator)}
        min={0}
        max={size - rowUnits}
        step={rowUnits}
        value={first}
        onTouchMove={(event) => event.stopPropagation()}
        onInput={({ currentTarget }) => setTop(currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** Each label begins a row. The machine's names for its regions serve where the program has none. */
function rowsOf(first: number, size: number, emulator: Emulator, roomAfter: (cells: number) => number): Row[] {
  const { source, cpu } = emulator;
  const units = emulator.cpu.architecture.cellUnits;
  const rows: Row[] = [];
  for (let start = first; start < first + size; start += units) {
    const names = Array.from({ length: units }, (_, offset) => {
      const name = source.labelAt(start + offset);
      return name === undefined ? [] : offset === 0 ? name : `${name} (at +${offset})`;
    }).flat();
    const label = names.join(", ") || cpu.architecture.regions.find((each) => each.start === start)?.name;
    if (label || rows.length === 0) rows.push({ start, size: 0, label, above: false });
    rows[rows.length - 1].size += units;
  }
  for (const row of rows) {
    if (!row.label) continue;
    const isText =
      source.spanAt(row.start)?.kind === "data" && /[a-z]{2}/i.test(textOf(emulator.read(row.start, row.size)));
    row.above = isText || row.label.length > roomAfter(row.size / units);
  }
  return rows;
}

function textOf(units: ArrayLike<number>): string {
  return Array.from(units, (unit) =>
    (unit & 0xff) >= 32 && (unit & 0xff) < 127 ? String.fromCharCode(unit & 0xff) : "·",
  ).join("");
}
