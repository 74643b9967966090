import type { JSX } from "preact";
import { baseName } from "../../cores/support/files.ts";
import { explainGuestLines } from "../../harness/scenario/explain.ts";
import type { Scenario } from "../../harness/spec/spec.ts";
import { isBlack } from "../panels/formats.ts";
import { FailureView, Picture } from "../panels/mismatch.tsx";
import type { Entry } from "../programs/entry.ts";
import { linkTo } from "../shell/route.ts";
import { Icon } from "../ui/icon.tsx";
import type { Outcome } from "./test-run.ts";

interface OutcomeProps {
  entry: Entry;
  scenario: Scenario;
  outcome: Outcome;
}

export function OutcomePanel({ entry, scenario, outcome: { name, failure, picture, ms } }: OutcomeProps): JSX.Element {
  const [isBlank, time] = [picture && isBlack(picture), `${(ms / 1000).toFixed(2)} s`];
  return (
    <section class="outcome panel rows" aria-label="The chosen scenario">
      <div class="toolbar">
        <h2 class="spacer">{name}</h2>
        <a class={failure ? "button primary" : "button"} href={linkTo("debug", { entry: entry.id, scenario: name })}>
          <Icon shape="debug" />
          {failure ? "Debug this failure" : "Open in Debug"}
        </a>
      </div>
      {failure && (
        <div class="problem rows">
          <FailureView failure={failure}>
            {failure.guest.length > 0 && <pre>{explainGuestLines(failure.guest, "").join("\n")}</pre>}
          </FailureView>
        </div>
      )}
      <div class="evidence">
        {picture && !isBlank && <Picture frame={picture} caption={`The screen after ${time}`} />}
        <Steps
          scenario={scenario}
          failedLine={failure?.file === scenario.written.file.path ? failure.line : undefined}
        />
      </div>
      {isBlank && failure && <p class="quiet">The screen is black after {time}.</p>}
    </section>
  );
}

/** The scenario as its spec has it. */
function Steps({
  scenario: { written },
  failedLine,
}: {
  scenario: Scenario;
  failedLine: number | undefined;
}): JSX.Element {
  const { first, lines } = written.file.excerpt(written.path);
  return (
    <figure class="steps">
      <figcaption class="quiet">{baseName(written.file.path)}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <pre tabIndex={0}>
        {lines.map((text, index) => (
          <div key={first + index} class={first + index === failedLine ? "failed" : undefined}>
            <span class="quiet">{String(first + index).padStart(3)} </span>
            {text}
          </div>
        ))}
      </pre>
    </figure>
  );
}
