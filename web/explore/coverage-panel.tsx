import type { JSX } from "preact";
import { baseName } from "../../cores/support/files.ts";
import { lineRanges } from "../../harness/scenario/results.ts";
import type { Hunt } from "./hunt.ts";

/** The chart shows at least so much time, so that its start does not rush past. */
const SHORTEST_SECONDS = 10;

export function CoveragePanel({ hunt }: { hunt: Hunt }): JSX.Element | null {
  const [coverage, growth, { seconds }] = [hunt.coverage.value, hunt.growth.value, hunt.progress.value];
  const total = coverage.reduce((sum, { lines }) => sum + lines, 0);
  if (total === 0) return null;
  const reached = growth.at(-1)?.lines ?? 0;
  const steps = growth.map((point) => `H${point.seconds}V${total - point.lines}`).join("");
  const line = `M0 ${total}${steps}H${seconds}`;
  const unreached = coverage.filter(({ missed }) => missed.length > 0);
  return (
    <section class="panel rows">
      <div class="toolbar">
        <h2 class="spacer">Lines that have run</h2>
        <span class={reached === total ? "good" : undefined}>
          {reached} of {total}
        </span>
      </div>
      <svg
        class="growth"
        viewBox={`0 0 ${Math.max(seconds, SHORTEST_SECONDS)} ${total}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="How the number of lines has grown with time"
      >
        <path class="area" d={`${line}V${total}z`} />
        <path class="edge" d={line} />
      </svg>
      {unreached.length > 0 && (
        <details>
          <summary>Lines that were never reached</summary>
          {unreached.map(({ file, missed }) => (
            <p key={file} class="quiet">
              {baseName(file)}: {lineRanges(missed)}
            </p>
          ))}
        </details>
      )}
    </section>
  );
}
