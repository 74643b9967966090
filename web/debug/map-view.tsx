import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { BLOCK_UNITS } from "../../harness/debug/access-map.ts";
import { formatAddress } from "../panels/formats.ts";
import { useSize } from "../ui/layout.ts";
import { type PanelProps, useChanges } from "./parts.tsx";

/** For reads, writes and execution, in the order of the map's stamps. */
const KINDS = [
  { name: "read", rgb: [50, 125, 235] },
  { name: "written", rgb: [205, 90, 40] },
  { name: "executed", rgb: [60, 220, 110] },
];
const LEGEND = [...KINDS.slice(0, 2), { name: "both", rgb: [205, 125, 235] }, KINDS[2]];
const FADE_SECONDS = 0.4;
const DIMMEST = 0.3;
const TALLEST_ROW_PX = 26;
const LABEL_PX = 13;

/** A row for each block of memory that has been used, lit by how lately. */
export function MapView({ workspace, live }: PanelProps): JSX.Element {
  useChanges(live);
  const { emulator, debug } = live;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [box, { height }] = useSize<HTMLDivElement>();
  const [pointed, setPointed] = useState<number | undefined>(undefined);
  const blocks = [...(debug.map?.blocks ?? [])].sort(([a], [b]) => a - b);
  const units = emulator.cpu.architecture.cellUnits;
  const columns = BLOCK_UNITS / units;
  const rowPx = Math.min(TALLEST_ROW_PX, height / Math.max(1, blocks.length));

  useLayoutEffect(() => {
    if (blocks.length === 0) return;
    const image = new ImageData(columns, blocks.length);
    const fade = FADE_SECONDS * emulator.machine.description.clockHz;
    for (const [row, [, stamps]] of blocks.entries()) {
      for (let column = 0; column < columns; column++) {
        const pixel = (row * columns + column) * 4;
        for (let kind = 0; kind < KINDS.length; kind++) {
          let stamp = -1;
          for (let unit = 0; unit < units; unit++) stamp = Math.max(stamp, stamps[(column * units + unit) * 3 + kind]);
          if (stamp < 0) continue;
          const age = emulator.cycles - stamp;
          const light = DIMMEST + (age < 0 ? 0 : (1 - DIMMEST) * Math.exp(-age / fade));
          for (let channel = 0; channel < 3; channel++)
            image.data[pixel + channel] = Math.max(image.data[pixel + channel], KINDS[kind].rgb[channel] * light);
          image.data[pixel + 3] = 255;
        }
      }
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [live.version.value, blocks.length]);

  const regionOf = (address: number): string | undefined =>
    emulator.cpu.architecture.regions.find(({ start, size }) => address >= start && address < start + size)?.name;
  const labels: { top: number; text: string }[] = [];
  for (const [row, [start]] of blocks.entries()) {
    const text = regionOf(start) ?? formatAddress(start, emulator);
    const last = labels.at(-1);
    const begins = row === 0 || regionOf(start) !== regionOf(blocks[row - 1][0]);
    if (begins) labels.push({ top: Math.max(row * rowPx, last ? last.top + LABEL_PX : 0), text });
  }
  const addressAt = ({ offsetX, offsetY, currentTarget }: MouseEvent): number | undefined => {
    const column = Math.floor((offsetX / (currentTarget as HTMLElement).clientWidth) * columns);
    const block = blocks[Math.floor(offsetY / rowPx)];
    return block && block[0] + Math.max(0, Math.min(columns - 1, column)) * units;
  };
  return (
    <>
      <div ref={box} class="dbg-map">
        {labels.map(({ top, text }) => (
          <span key={top} class="quiet clipped" style={{ top: `${top}px` }}>
            {text}
          </span>
        ))}
        <canvas
          ref={canvas}
          role="img"
          aria-label="The memory that has been read, written and executed"
          width={columns}
          height={blocks.length}
          style={{ height: `${rowPx * blocks.length}px` }}
          onMouseMove={(event) => setPointed(addressAt(event))}
          onMouseLeave={() => setPointed(undefined)}
          onClick={(event) => workspace.showMemory(addressAt(event) ?? 0)}
        />
      </div>
      <footer class="dbg-legend">
        {LEGEND.map(({ name, rgb }) => (
          <span key={name}>
            <i style={{ background: `rgb(${rgb.join(" ")})` }} />
            {name}
          </span>
        ))}
        <code>{pointed !== undefined && emulator.source.describe(pointed)}</code>
      </footer>
    </>
  );
}
