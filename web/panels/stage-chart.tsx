import "./stage-chart.css";
import type { JSX } from "preact";
import { placeOf } from "../../harness/analysis/pipeline-cycle.ts";
import type { Slot } from "../../harness/analysis/pipeline-trace.ts";
import { useSize } from "../ui/layout.ts";
import { hueOf, shorten } from "./slot-look.ts";

interface ChartProps {
  slots: readonly Slot[];
  cycle: number;
}

const ROWS = 8;
const ROW = 22;
const COLUMN = 35;
const GAP = 5;
const TOP = 20;
const CHARACTER_WIDTH = 7.1;

/** A row for each of the latest instructions, and a column for each cycle. */
export function StageChart({ slots, cycle }: ChartProps): JSX.Element {
  const [box, { width }] = useSize<HTMLElement>();
  const left = width < 480 ? 130 : 160;
  const columns = Math.max(1, Math.floor((width - left) / COLUMN));
  const earliest = cycle - columns + 1;
  const rows = slots
    .filter(({ fetch, execute, flushed }) => fetch <= cycle && (flushed ?? execute + 2) >= earliest)
    .slice(-ROWS);
  const first = Math.max(1, earliest, rows[0]?.fetch ?? 1);
  const cycles = Array.from({ length: columns }, (_, column) => first + column);
  const x = (at: number): number => left + (at - first) * COLUMN;
  const y = (row: number): number => TOP + row * ROW;
  const height = y(ROWS);

  const arrows = rows.flatMap(({ hazards }, row) =>
    hazards.flatMap(({ from, path, cycle: at, register, port }) => {
      const fromRow = rows.findIndex(({ id }) => id === from);
      if (fromRow < 0 || at > cycle || at <= first) return [];
      // A forwarded value leaves at the end of one cycle; the register file passes one on within a cycle.
      const [x1, x2] = path ? [x(at) - GAP, x(at) + 3] : [x(at) + COLUMN - GAP - 3, x(at) + COLUMN - GAP - 1];
      return [{ key: `${row} ${register} ${port}`, path, x1, y1: y(fromRow) + ROW / 2, x2, y2: y(row) + ROW / 2 - 2 }];
    }),
  );

  return (
    <figure class="stage-chart" ref={box}>
      <svg
        width={width}
        height={height}
        role="img"
        aria-label={`The stage of each instruction in cycles ${first} to ${cycle}`}
      >
        {cycle > 0 && <rect class="now" x={x(cycle) - GAP / 2} width={COLUMN} height={height} rx="5" />}
        <text class="cycle" x={left - 8} y="13" style={{ textAnchor: "end" }}>
          cycle
        </text>
        {cycles.map((at) => (
          <text key={at} class="cycle" x={x(at) + (COLUMN - GAP) / 2} y="13">
            {at < 10_000 ? at : `…${String(at).slice(-2)}`}
          </text>
        ))}
        {rows.map((slot, row) => (
          <g key={slot.id} class={`row ${hueOf(slot)}${(slot.flushed ?? cycle + 1) <= cycle ? " flushed" : ""}`}>
            <text class="instruction" y={y(row) + 14}>
              <title>{slot.text}</title>
              {shorten(slot.text, Math.floor((left - 6) / CHARACTER_WIDTH))}
            </text>
            {cycles.map((at) => {
              const place = at <= cycle ? placeOf(slot, at) : undefined;
              return (
                place && (
                  <g key={at} class={place.held ? "cell held" : "cell"}>
                    <rect x={x(at)} y={y(row) + 1} width={COLUMN - GAP} height={ROW - 4} rx={place.held ? 9 : 4} />
                    <text x={x(at) + (COLUMN - GAP) / 2} y={y(row) + 14}>
                      {place.stage}
                    </text>
                  </g>
                )
              );
            })}
          </g>
        ))}
        {arrows.map(({ key, path, x1, y1, x2, y2 }) => (
          <g key={key} class={path ? "arrow forward" : "arrow written"}>
            <path d={`M${x1} ${y1}L${x2} ${y2}`} />
            <circle cx={x1} cy={y1} r="2" />
            <circle cx={x2} cy={y2} r="3" />
          </g>
        ))}
      </svg>
      <figcaption class="quiet">
        <span class="swatch forward">forwarded</span>
        <span class="swatch written">through the registers</span>
        <span class="swatch held">stalled</span>
        <s>flushed</s>
      </figcaption>
    </figure>
  );
}
