import "./datapath.css";
import type { JSX } from "preact";
import type { DatapathStyle } from "../../cores/architecture.ts";
import { type Moment, STAGES } from "../../harness/analysis/pipeline-cycle.ts";
import type { PipelineSettings } from "../../harness/analysis/settings.ts";
import { drawDatapath, HEIGHT, LATCH_WIDTH, LATCHES, type Unit, type User, WIDTH } from "./datapath-parts.ts";
import { hueOf, shorten } from "./slot-look.ts";

interface DatapathProps {
  moment: Moment;
  settings: PipelineSettings;
  label(register: string): string;
  style: DatapathStyle | undefined;
}

const STAGE_NAMES = ["fetch", "decode", "execute", "memory", "write back"];
const EDGES = [0, ...LATCHES.map((left) => left + LATCH_WIDTH / 2), WIDTH];
const CHARACTER_WIDTH = 7.3;

function classOf(user: User): string {
  if (!user) return "";
  return `lit ${typeof user === "string" ? user : hueOf(user)}`;
}

export function Datapath({ moment, settings, label, style }: DatapathProps): JSX.Element {
  const { wires, units, captions } = drawDatapath(moment, settings, label, style);
  const inStages = STAGES.map((stage) => `${stage}: ${moment.stages[stage]?.text ?? "empty"}`).join("; ");
  // Wires share stretches, so those in use are drawn last, and forwarding over those.
  const rank = ({ user }: { user: User }): number => (!user ? 0 : typeof user === "string" ? 2 : 1);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <figure class="datapath" tabIndex={0} aria-label="Datapath">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`The datapath in cycle ${moment.cycle}. ${inStages}`}
      >
        {STAGES.map((stage, index) => (
          <StageHeading key={stage} moment={moment} index={index} />
        ))}
        {wires
          .toSorted((a, b) => rank(a) - rank(b))
          .map(({ path, user }) => (
            <g key={path} class={`wire ${classOf(user)}`}>
              <path d={path} />
              <path class="tip" d={arrowhead(path)} />
            </g>
          ))}
        {LATCHES.map((left, index) => (
          <g key={left} class="latch">
            <rect x={left} y="90" width={LATCH_WIDTH} height="260" rx="3" />
            <text x={left + LATCH_WIDTH / 2} y="85">
              {STAGES[index]}/{STAGES[index + 1]}
            </text>
          </g>
        ))}
        {units.map((unit) => (
          <UnitShape key={unit.box.join()} unit={unit} />
        ))}
        {captions.map(({ at: [x, y], text, user, anchor }) => (
          <text key={`${x} ${y}`} class={`caption ${classOf(user)}`} x={x} y={y} text-anchor={anchor}>
            {text}
          </text>
        ))}
      </svg>
    </figure>
  );
}

function StageHeading({ moment, index }: { moment: Moment; index: number }): JSX.Element {
  const stage = STAGES[index];
  const slot = moment.stages[stage];
  const [left, width] = [EDGES[index] + 3, EDGES[index + 1] - EDGES[index] - 6];
  const empty = moment.bubbles.includes(stage) ? "bubble" : "";
  return (
    <g class={`stage ${slot ? classOf(slot) : empty}${slot?.flushed === moment.cycle ? " flushed" : ""}`}>
      <text class="name" x={left + width / 2} y="12">
        <tspan font-weight="650">{stage}</tspan> {STAGE_NAMES[index]}
      </text>
      <rect x={left} y="20" width={width} height="26" rx="6" />
      <text class="instruction" x={left + width / 2} y="37.5">
        {slot ? shorten(slot.text, Math.floor(width / CHARACTER_WIDTH)) : empty}
      </text>
    </g>
  );
}

function UnitShape({ unit: { shape, box, name, user } }: { unit: Unit }): JSX.Element {
  const [x, y, width, height] = box;
  const lines = name?.split("|") ?? [];
  const notch = height / 9;
  const alu = `M${x} ${y}l${width} ${height / 4}v${height / 2}L${x} ${y + height}V${y + height / 2 + notch}l${notch} ${-notch}l${-notch} ${-notch}z`;
  return (
    <g class={`unit ${classOf(user)}`}>
      {shape === "alu" ? (
        <path d={alu} />
      ) : (
        <rect x={x} y={y} width={width} height={height} rx={shape === "mux" ? 7 : 5} />
      )}
      {lines.map((line, row) => (
        <text
          key={line}
          x={x + width / 2 + (shape === "alu" ? notch / 2 : 0)}
          y={y + height / 2 + 4 + 14 * (row - (lines.length - 1) / 2)}
        >
          {line}
        </text>
      ))}
    </g>
  );
}

/** For a wire written as one `M` and then `H` and `V` alone. */
function arrowhead(path: string): string {
  const [start, ...moves] = path.slice(1).split(/(?=[HV])/);
  let [x, y] = start.split(" ").map(Number);
  let [dx, dy] = [0, 0];
  for (const move of moves) {
    const [toX, toY] = move[0] === "H" ? [Number(move.slice(1)), y] : [x, Number(move.slice(1))];
    [dx, dy, x, y] = [Math.sign(toX - x), Math.sign(toY - y), toX, toY];
  }
  return `M${x} ${y}l${-7 * dx + 3.5 * dy} ${-7 * dy + 3.5 * dx}l${-7 * dy} ${-7 * dx}z`;
}
