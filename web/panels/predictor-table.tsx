import "./predictor-table.css";
import type { JSX } from "preact";
import type { PipelineTrace } from "../../harness/analysis/pipeline-trace.ts";

const SHOWN_ENTRIES = 8;
const SHOWN_OUTCOMES = 24;
const STATES: Readonly<Record<number, string[]>> = {
  1: ["not taken", "taken"],
  3: ["not taken", "weakly not", "weakly taken", "taken"],
};

/** The entries that branches have used lately: each one's state, and how its guesses went. */
export function PredictorTable({ trace, cycle }: { trace: PipelineTrace; cycle: number }): JSX.Element | null {
  const { predictor } = trace.pipeline;
  if (!predictor) return null;
  const fetched = trace.slots.filter(({ decision, fetch }) => decision && decision.entry >= 0 && fetch <= cycle);
  const entries = [...new Set(fetched.toReversed().map(({ decision }) => decision?.entry ?? 0))].slice(
    0,
    SHOWN_ENTRIES,
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <figure class="predictor" tabIndex={0} aria-label="Branch predictor">
      <table>
        <thead>
          <tr>
            <th>Entry</th>
            <th>Branch</th>
            <th>It will guess</th>
            <th>T: taken, N: not taken. Wrong guesses are marked</th>
          </tr>
        </thead>
        <tbody>
          {entries
            .sort((a, b) => a - b)
            .map((entry) => {
              const uses = fetched.filter(({ decision }) => decision?.entry === entry);
              const counter = trace.counterAt(entry, cycle);
              return (
                <tr key={entry}>
                  <td>{entry}</td>
                  <td>
                    <code>{uses.at(-1)?.text}</code>
                  </td>
                  <td class="states">
                    {STATES[predictor.top].map((state, value) => (
                      <span key={state} aria-current={value === counter}>
                        {state}
                      </span>
                    ))}
                  </td>
                  <td class="outcomes">
                    {uses.slice(-SHOWN_OUTCOMES).map(({ id, decision }) => {
                      if (!decision || decision.cycle > cycle) return null;
                      const Tag = decision.guess === decision.taken ? "span" : "mark";
                      return <Tag key={id}>{decision.taken ? "T" : "N"}</Tag>;
                    })}
                  </td>
                </tr>
              );
            })}
        </tbody>
      </table>
    </figure>
  );
}
