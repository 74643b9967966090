import type { JSX } from "preact";
import { plural } from "../../cores/support/numerals.ts";
import { type Figure, Figures } from "../panels/controls.tsx";
import { Problem } from "../ui/problem.tsx";
import { Prose } from "../ui/prose.tsx";
import type { Hunt } from "./hunt.ts";
import type { Wish } from "./wish.ts";

const ENDS: Readonly<Record<Wish["aim"], string>> = {
  failures: "soon after a failure, or ",
  differences: "soon after a failure, or ",
  goal: "at the goal, or ",
  maximum: "",
};

export function ProgressPanel({ hunt }: { hunt: Hunt | undefined }): JSX.Element {
  if (!hunt)
    return (
      <p class="quiet">
        Retrobench plays the program with many different inputs, much faster than you could. A failure is a fault, a
        hang, a mistake that the checks find, or a broken rule of the spec.
      </p>
    );
  if (hunt.phase.value === "failed") return <Problem message={hunt.problem.value} />;
  const { moves, states, seconds, failures, best } = hunt.progress.value;
  const outcome: Figure =
    hunt.wish.aim !== "maximum"
      ? ["Failures", failures]
      : ["Best", best !== undefined && Number.isFinite(best) ? best : "–"];
  return (
    <>
      <Figures figures={[["Seconds", Math.floor(seconds)], ["Moves", moves], ["States", states], outcome]} />
      <p class="verdict" role="status">
        <Prose text={verdictOf(hunt)} />
      </p>
      {hunt.notes.value.map((note) => (
        <p key={note} class="quiet">
          Note: <Prose text={note} />.
        </p>
      ))}
    </>
  );
}

function verdictOf({ phase, findings, wish }: Hunt): string {
  if (phase.value === "starting") return "Starting…";
  if (phase.value === "running") return `Playing. The search stops by itself ${ENDS[wish.aim]}after two minutes.`;
  if (phase.value === "stopping") return "Stopping…";
  if (phase.value === "shrinking") return "Shortening the inputs that the search found…";
  const failures = findings.value.filter(({ isFailure }) => isFailure).length;
  const isReached = findings.value.length > failures;
  const failed = `It found ${plural(failures, "failure")}.`;
  const also = failures > 0 ? ` ${failed}` : "";
  if (wish.aim === "goal") return `It found ${isReached ? "a way" : "no way yet"} to \`${wish.text}\`.${also}`;
  if (wish.aim === "maximum") return `It has stopped looking for the highest \`${wish.text}\`.${also}`;
  return failures > 0 ? failed : "It found no failure. That does not prove that there is none.";
}
