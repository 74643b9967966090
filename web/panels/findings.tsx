import { plural } from "../../cores/support/numerals.ts";
import "./findings.css";
import type { JSX } from "preact";
import type { Moment } from "../../harness/checks/findings.ts";
import { FOLLOWED_INSTRUCTIONS } from "../../harness/checks/follower.ts";
import type { LiveChecks } from "../machine/live-checks.ts";
import type { LiveMachine } from "../machine/live-machine.ts";
import { Button } from "../ui/button.tsx";
import { Prose } from "../ui/prose.tsx";

interface FindingsProps {
  live: LiveMachine;
  checks: LiveChecks;
  /** A click goes back no further than this cycle. */
  earliest?: number;
  class?: string;
}

/** What the checks have found in a live machine's run. A click on a line goes to the moment when it was about to run. */
export function Findings({ live, checks, earliest = 0, class: more = "" }: FindingsProps): JSX.Element | null {
  const findings = checks.findings.value;
  if (findings.length === 0) return null;
  const link = (role: string, { file, line, cycle }: Moment): JSX.Element => (
    <Button
      label={`${role} ${file}:${line}`}
      title="Go to the moment just before this line ran"
      onClick={() => live.travel((moves) => moves.seek(Math.max(earliest, cycle)))}
    />
  );
  return (
    <details class={`findings ${more}`} open>
      <summary>
        {plural(findings.length, "likely mistake")}
        {checks.partial.value && ` in the first ${FOLLOWED_INSTRUCTIONS / 1e6} million instructions`}
      </summary>
      <ol>
        {findings.map((finding) => (
          <li key={finding}>
            <p>
              <Prose text={finding.message} />
            </p>
            {link("Go to", finding)}
            {finding.cause && link("Go to the cause,", finding.cause)}
            <span class="quiet">{finding.kind}</span>
          </li>
        ))}
      </ol>
    </details>
  );
}
