import type { JSX } from "preact";
import type { Comparison, Contender } from "../../harness/compare/comparison.ts";
import { type Divergence, findDivergence } from "../../harness/compare/divergence.ts";
import { describeDivergence, showCount } from "../../harness/compare/figures.ts";
import type { Report } from "../../harness/compare/measure.ts";
import { openInDebug } from "../programs/open-job.ts";
import { Button } from "../ui/button.tsx";
import { useWork } from "../ui/use-work.ts";
import { ContenderName } from "./contender.tsx";
import { usePlace } from "./place.ts";

export function Divergences({ comparison, report }: { comparison: Comparison; report: Report }): JSX.Element {
  return (
    <>
      {report.divergences.map((first, index) => (
        <Differences key={first} comparison={comparison} first={first} placeName={`difference${index || ""}`} />
      ))}
    </>
  );
}

interface DifferencesProps {
  comparison: Comparison;
  first: Divergence;
  placeName: string;
}

/** Of one pair of contenders, one at a time. */
function Differences({ comparison: { contenders }, first, placeName }: DifferencesProps): JSX.Element {
  const [place, setPlace] = usePlace(placeName);
  const skip = /^\d{1,6}$/.test(place) ? Number(place) : 0;
  const indexes = first.sides.map(({ name }) => contenders.findIndex((each) => each.name === name));
  const [a, b]: Contender[] = indexes.map((index) => contenders[index]);
  const { value: shown = first } = useWork(async (signal) => (skip ? findDivergence(a, b, signal, skip) : first), skip);
  const { kind, skipped, sides } = shown;
  const button = (label: string, to: number, possible: boolean): JSX.Element => (
    <Button
      label={label}
      aria-disabled={!possible}
      onClick={() => possible && setPlace(() => (to ? String(to) : ""))}
    />
  );
  return (
    <section class="panel compare-divergence">
      <div class="toolbar">
        <h3>
          {skipped === 0
            ? "First divergence"
            : kind === "none"
              ? "After the last difference"
              : `Difference ${skipped + 1}`}
        </h3>
        <p class="quiet spacer" role="status">
          {describeDivergence(shown)}.
        </p>
        {first.kind !== "none" && (
          <div class="compare-transport buttons">
            {button("Previous difference", skipped - 1, skipped > 0)}
            {button("Next difference", skipped + 1, kind !== "none")}
          </div>
        )}
      </div>
      {kind !== "none" && (
        <div class="compare-columns">
          {sides.map(({ name, file, line, cycle, text, effect, inputs }, side) => (
            <div key={name} class="toolbar">
              <div class="spacer">
                <ContenderName index={indexes[side]}>{name}</ContenderName>{" "}
                <span class="quiet">{`${file === undefined ? "" : `${file}:${line}, `}cycle ${showCount(cycle)}`}</span>
                <code>{effect === undefined ? text : `${text}  →  ${effect}`}</code>
              </div>
              <Button
                shape="debug"
                label="Open in Debug"
                aria-label={`Open in Debug: ${name}`}
                onClick={() => openInDebug(contenders[indexes[side]].spec.job, cycle, inputs)}
              />
            </div>
          ))}
        </div>
      )}
      {first.outcomes?.map(({ what, values }) => (
        <div key={what} class="compare-outcome">
          <h4>In the end, the {what} differs</h4>
          <div class="compare-columns">
            {values.map((value, side) => (
              <div key={indexes[side]}>
                <ContenderName index={indexes[side]}>{first.sides[side].name}</ContenderName>
                <samp>{value}</samp>
              </div>
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}
