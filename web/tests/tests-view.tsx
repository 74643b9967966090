import "./tests.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { scoreOf } from "../../harness/scenario/results.ts";
import { selectScenarios } from "../../harness/scenario/runner.ts";
import type { Scenario } from "../../harness/spec/spec.ts";
import { LinkedEntry, SpecPage } from "../panels/spec-page.tsx";
import type { Entry } from "../programs/entry.ts";
import { linkTo } from "../shell/route.ts";
import { Icon } from "../ui/icon.tsx";
import { Problem } from "../ui/problem.tsx";
import { Select } from "../ui/select.tsx";
import { OutcomePanel } from "./outcome-panel.tsx";
import { type Outcome, TestRun } from "./test-run.ts";

export function TestsView(): JSX.Element {
  return <LinkedEntry>{(entry) => <Tests key={entry.id} entry={entry} />}</LinkedEntry>;
}

function Tests({ entry }: { entry: Entry }): JSX.Element {
  const { spec } = entry;
  // Until the user chooses, somebody else's program is held only to the rules, where the spec marks any.
  const [chosenTag, setTag] = useState<string>();
  const tags = [...new Set(spec?.scenarios.flatMap((scenario) => scenario.tags))];
  const wanted = chosenTag ?? (entry.overrides.program !== undefined && entry.source !== "served" ? "rules" : "");
  const tag = tags.includes(wanted) ? wanted : "";
  const scenarios = useMemo(() => (spec ? selectScenarios(spec, { tags: tag ? [tag] : [] }) : []), [spec, tag]);
  const run = useMemo(() => new TestRun(entry, scenarios), [entry, scenarios]);
  useEffect(() => () => run.cancel(), [run]);
  const [picked, setPicked] = useState<string>();

  const outcomes = run.outcomes.value;
  const shown = outcomes.find(({ name }) => name === picked) ?? outcomes.find(({ passed }) => !passed) ?? outcomes[0];
  const tagged = tags.map((each) => [each, `Tagged ${each}`] as const);
  const filter = tags.length > 0 && (
    <Select label="Which scenarios" value={tag} choices={[["", "All scenarios"], ...tagged]} onChange={setTag} />
  );
  const tools = (
    <>
      {spec?.scenarios.some(({ points }) => points > 0) && <a href={linkTo("grade")}>Grade a class</a>}
      <span class="spacer" />
      {run.error.value === undefined && scenarios.length > 0 && <Tally outcomes={outcomes} total={scenarios.length} />}
    </>
  );
  return (
    <SpecPage class="tests" entry={entry} verb="Test" doing="Testing" filter={filter} tools={tools}>
      {run.error.value !== undefined ? (
        <Problem message={run.error.value} />
      ) : scenarios.length === 0 ? (
        <p class="quiet">
          {entry.title} has no scenarios. Choose a spec above to test it with, drop a spec here, or record one in Play.
        </p>
      ) : (
        <div class="tests-body">
          <ScenarioList scenarios={scenarios} outcomes={outcomes} shown={shown} onPick={setPicked} />
          {shown && <OutcomePanel entry={entry} scenario={scenarios[outcomes.indexOf(shown)]} outcome={shown} />}
        </div>
      )}
    </SpecPage>
  );
}

function Tally({ outcomes, total }: { outcomes: readonly Outcome[]; total: number }): JSX.Element {
  const failed = outcomes.filter(({ passed }) => !passed).length;
  const { points, outOf } = scoreOf(outcomes);
  const done = outcomes.length === total;
  return (
    <p class={`tally ${done ? (failed > 0 ? "bad" : "good") : "quiet"}`} role="status" aria-busy={!done}>
      {done
        ? `${total - failed} passed, ${failed} failed${outOf > 0 ? ` · ${points} of ${outOf} points` : ""}`
        : `Running ${outcomes.length + 1} of ${total}`}
    </p>
  );
}

interface ListProps {
  scenarios: readonly Scenario[];
  outcomes: readonly Outcome[];
  shown: Outcome | undefined;
  onPick(name: string): void;
}

function ScenarioList({ scenarios, outcomes, shown, onPick }: ListProps): JSX.Element {
  const tasks = [...new Set(scenarios.map(({ task }) => task))];
  return (
    <div class="scenarios panel">
      {tasks.map((task) => {
        const rows = scenarios
          .map((scenario, index) => ({ ...scenario, outcome: outcomes.at(index) }))
          .filter((row) => row.task === task);
        const { points, outOf } = scoreOf(
          rows.map((row) => ({ points: row.points, passed: row.outcome?.passed ?? false })),
        );
        return (
          <section key={task ?? ""}>
            {task !== undefined && (
              <h2>
                {task}
                {outOf > 0 && <span class="quiet">{`${points} / ${outOf}`}</span>}
              </h2>
            )}
            <ul>
              {rows.map(({ name, tags, outcome }) => (
                <li key={name}>
                  <button
                    type="button"
                    disabled={!outcome}
                    aria-current={outcome && outcome === shown}
                    onClick={() => onPick(name)}
                  >
                    <span class={outcome?.passed ? "mark good" : "mark bad"}>
                      {outcome && <Icon shape={outcome.passed ? "tick" : "close"} />}
                      {outcome && <span class="visually-hidden">{outcome.passed ? "Passed:" : "Failed:"}</span>}
                    </span>
                    <span class="spacer">{name}</span>
                    <span class="tags quiet">{tags.join(", ")}</span>
                  </button>
                </li>
              ))}
            </ul>
          </section>
        );
      })}
    </div>
  );
}
