import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Emulator } from "../../harness/emulator.ts";
import { readNumber } from "../../harness/expression.ts";
import { type Format, formatAddress, formatValue, widthOf } from "./formats.ts";
import { type PanelProps, useChanges, useSize } from "./parts.tsx";

/** As in the style sheet. */
const LINE_PX = 18;
const CHARACTER_PX = 7.25;
const SCROLLBAR_PX = 16;

/** Machines with wide addresses are read a word at a time, and the others a unit at a time. */
export function cellUnits({ cpu: { architecture } }: Emulator): number {
  return architecture.addressBits > 16 ? architecture.wordUnits : 1;
}

/** The program's first data, or else its first code. */
export function firstOfInterest({ program: { sourceMap }, cpu }: Emulator): number {
  return sourceMap.find(({ kind }) => kind === "data")?.address ?? cpu.pc;
}

/** A window on the whole address space. Only the rows in sight exist, so it scrolls by itself. */
export function MemoryView({ workspace, session, format }: PanelProps & { format: Format }): JSX.Element {
  const changed = useChanges(session);
  const { emulator } = session;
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

  const units = cellUnits(emulator);
  const cellWidth = widthOf(units * unitBits, format) + 1;
  const room = (width - SCROLLBAR_PX) / CHARACTER_PX - addressBits / 4 - 2;
  const columns = 2 ** Math.max(0, Math.min(4, Math.floor(Math.log2(Math.max(1, room / (cellWidth + units))))));
  const rowUnits = columns * units;
  const lines = Math.max(1, Math.floor(height / LINE_PX));
  const size = 2 ** addressBits;
  const first = Math.max(0, Math.min(top - (top % rowUnits), size - Math.ceil(lines / 2) * rowUnits));

  const rows: { start: number; labels: [number, string][] }[] = [];
  for (let start = first, used = 0; start < size; start += rowUnits) {
    const labels = labelsIn(start, rowUnits, emulator);
    used += labels.length > 0 ? 2 : 1;
    if (used > lines && rows.length > 0) break;
    rows.push({ start, labels });
  }
  const end = first + rows.length * rowUnits;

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
          session.ask({ address, size: units }, currentTarget.getBoundingClientRect());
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
        {rows.map(({ start, labels }, index) => (
          // Rows are reused as they scroll, or a finger would lose the one that it began on.
          <div key={index}>
            <div class="dbg-labels">
              {labels.map(([offset, name], at) => (
                <span
                  key={name}
                  title={name}
                  style={{
                    marginLeft: at === 0 ? `${(offset / units) * cellWidth}ch` : 0,
                    width: labels[at + 1] && `${((labels[at + 1][0] - offset) / units) * cellWidth}ch`,
                  }}
                >
                  {name}
                </span>
              ))}
            </div>
            <div class="dbg-memory-row">
              <span class="quiet">{formatAddress(start, emulator)}</span>
              {Array.from({ length: columns }, (_, column) => cell(start + column * units))}
              <span class="quiet">{textOf(emulator.read(start, rowUnits))}</span>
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

/** By offset: the program's labels, and the machine's own names for its regions. */
function labelsIn(start: number, units: number, { source, cpu }: Emulator): [number, string][] {
  return Array.from({ length: units }, (_, offset) => offset).flatMap((offset): [number, string][] => {
    const address = start + offset;
    const name = source.labelAt(address) ?? cpu.architecture.regions.find((each) => each.start === address)?.name;
    return name === undefined ? [] : [[offset, name]];
  });
}

function textOf(units: ArrayLike<number>): string {
  return Array.from(units, (unit) =>
    (unit & 0xff) >= 32 && (unit & 0xff) < 127 ? String.fromCharCode(unit & 0xff) : "·",
  ).join("");
}
