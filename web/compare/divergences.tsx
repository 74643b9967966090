import type { JSX } from "preact";
import type { Comparison } from "../../harness/compare/comparison.ts";
import { describeDivergence, showCount } from "../../harness/compare/figures.ts";
import type { Report } from "../../harness/compare/measure.ts";
import { openInDebug } from "../programs/open-job.ts";
import { Icon } from "../ui/icon.tsx";
import { ContenderName } from "./contender.tsx";

export function Divergences({ comparison, report }: { comparison: Comparison; report: Report }): JSX.Element {
  return (
    <>
      {report.divergences.map((divergence) => (
        <section key={divergence.sides[1].name} class="panel compare-divergence">
          <div class="toolbar">
            <h3>First divergence</h3>
            <p class="quiet">{describeDivergence(divergence)}.</p>
          </div>
          {divergence.kind !== "none" && (
            <div class="compare-columns">
              {divergence.sides.map(({ name, file, line, cycle, text, effect, inputs }) => {
                const index = comparison.contenders.findIndex((each) => each.name === name);
                return (
                  <div key={name} class="toolbar">
                    <div class="spacer">
                      <ContenderName index={index}>{name}</ContenderName>{" "}
                      <span class="quiet">{`${file === undefined ? "" : `${file}:${line}, `}cycle ${showCount(cycle)}`}</span>
                      <code>{effect === undefined ? text : `${text}  →  ${effect}`}</code>
                    </div>
                    <button
                      type="button"
                      aria-label={`Open in Debug: ${name}`}
                      onClick={() => openInDebug(comparison.contenders[index].spec.job, cycle, inputs)}
                    >
                      <Icon shape="debug" />
                      Open in Debug
                    </button>
                  </div>
                );
              })}
            </div>
          )}
        </section>
      ))}
    </>
  );
}
