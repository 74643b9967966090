import "./compare.css";
import "./code.css";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Comparison, withSettings } from "../../harness/compare/comparison.ts";
import { CAVEATS, reportsToCsv, verdictOf } from "../../harness/compare/figures.ts";
import { measure, type Report } from "../../harness/compare/measure.ts";
import { OWN_COMPARISON } from "../programs/file-shelves.ts";
import { linkTo, placeNow, route } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { chooseFiles, dropTarget, type GivenFiles, useOpenedFiles } from "../ui/files.ts";
import { Icon } from "../ui/icon.tsx";
import { Problem } from "../ui/problem.tsx";
import { download } from "../ui/saving.ts";
import { useWork } from "../ui/use-work.ts";
import { Architectures } from "./architectures.tsx";
import { Charts } from "./charts.tsx";
import { ConsoleInput } from "./console-input.tsx";
import { Divergences } from "./divergences.tsx";
import { GamePanel } from "./game-panel.tsx";
import { type Choice, openOwn, ownChoice, shippedComparisons } from "./library.ts";
import { LineByLine } from "./line-by-line.tsx";
import { usePlace } from "./place.ts";
import { Sources } from "./sources.tsx";
import { Task } from "./task.tsx";

const FIRST = "trio-snake";
const CPUS = "cpus";

/** Any shipped comparison that is not named here is a job. */
const GROUPS: Readonly<Record<string, readonly string[]>> = {
  Games: [FIRST, "shipped-games"],
  Jobs: ["sum", "strlen", "multiply", "gcd", "fibonacci", "sort", "sieve", "crc", "copy"],
  "In C": ["c-lamplighter", "c-dot", "c-hanoi", "c-life"],
  Versions: ["two-sieves"],
  Reference: [CPUS, "operations"],
};

async function showOwn(files: GivenFiles): Promise<void> {
  // A corrected program is still meant for the same input.
  const input = route.value.params.get("name") === OWN_COMPARISON ? placeNow().get("input") : null;
  await openOwn(files);
  location.hash = linkTo("compare", { name: OWN_COMPARISON, ...(input && { input }) });
}

export function CompareView(): JSX.Element {
  useOpenedFiles(showOwn);
  const choices = [...shippedComparisons(), ...(ownChoice.value ? [ownChoice.value] : [])];
  const wanted = route.value.params.get("name");
  const choice = choices.find(({ name }) => name === wanted) ?? (choices.find(({ name }) => name === FIRST) as Choice);
  // A link to the same comparison may name another place in it.
  const shown = useMemo(() => ({}), [choice, route.value]);
  return (
    <div class="compare rows" {...dropTarget(showOwn)}>
      <Picker choices={choices} current={wanted === CPUS ? CPUS : choice.name} />
      {wanted !== null && wanted !== CPUS && wanted !== choice.name && (
        <p class="problem">There is no comparison called “{wanted}” in this browser, so this is another one.</p>
      )}
      {wanted === CPUS ? <Architectures /> : <Chosen key={shown} choice={choice} />}
    </div>
  );
}

function Picker({ choices, current }: { choices: readonly Choice[]; current: string }): JSX.Element {
  const titles = new Map([[CPUS, "The CPUs"], ...choices.map(({ name, title }) => [name, title] as const)]);
  const others = [...titles.keys()].filter(
    (name) => name !== OWN_COMPARISON && !Object.values(GROUPS).flat().includes(name),
  );
  const groups = Object.entries({ ...GROUPS, Jobs: [...GROUPS.Jobs, ...others], Yours: [OWN_COMPARISON] })
    .map(([group, names]) => ({ group, names: names.filter((name) => titles.has(name)) }))
    .filter(({ names }) => names.length > 0);
  return (
    <div class="compare-picker">
      <nav aria-label="Comparisons">
        {groups.map(({ group, names }) => (
          <div key={group}>
            <span class="quiet">{group}</span>
            {names.map((name) => (
              <a key={name} href={linkTo("compare", { name })} aria-current={name === current ? "page" : undefined}>
                {titles.get(name)}
              </a>
            ))}
          </div>
        ))}
      </nav>
      <select
        aria-label="Comparison"
        value={current}
        onChange={(event) => (location.hash = linkTo("compare", { name: event.currentTarget.value }))}
      >
        {groups.map(({ group, names }) => (
          <optgroup key={group} label={group}>
            {names.map((name) => (
              <option key={name} value={name}>
                {titles.get(name)}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <Button
        shape="open"
        label="Your own"
        title="Choose or drop a comparison with its programs, or just two programs"
        onClick={() => chooseFiles(showOwn)}
      />
    </div>
  );
}

function Chosen({ choice }: { choice: Choice }): JSX.Element | null {
  const [input, setInput] = usePlace("input");
  const { value: opened, error } = useWork(
    async () => withSettings(await choice.open(), input ? { stdin: input } : {}),
    input,
  );
  if (!opened) return error === undefined ? null : <Trouble message={error} />;
  const field = choice.name === OWN_COMPARISON && (
    <ConsoleInput given={input} onGive={(text) => setInput(() => text)} />
  );
  return <Measured key={opened} comparison={opened} field={field} />;
}

function Trouble({ message }: { message: string }): JSX.Element {
  return (
    <>
      <Problem message={message} />
      <p class="quiet">Drop a missing or corrected file here, and it joins the others.</p>
    </>
  );
}

function Measured({ comparison, field }: { comparison: Comparison; field: ComponentChildren }): JSX.Element {
  const { value: report, error } = useWork((signal) => measure(comparison, signal), comparison);
  if (error !== undefined) return <Trouble message={error} />;
  const problems = report?.contenders.flatMap(({ name, problems }) => problems.map((each) => `${name}: ${each}`));
  return (
    <>
      <header class="compare-head">
        <div>
          <h2>{comparison.title}</h2>
          <p class="quiet">{comparison.description}</p>
        </div>
        <Verdict report={report} />
      </header>
      {!comparison.moves && <Task contender={comparison.contenders[0]} />}
      {report && !report.passed && <pre class="problem">{problems?.join("\n")}</pre>}
      {field}
      {comparison.moves && <GamePanel comparison={comparison} />}
      {report && (
        <>
          {report.source && <LineByLine comparison={comparison} report={report} source={report.source} />}
          <Charts report={report} />
          <Divergences comparison={comparison} report={report} />
          <Sources comparison={comparison} />
          <Caveats report={report} file={comparison.file} />
        </>
      )}
    </>
  );
}

function Verdict({ report }: { report: Report | undefined }): JSX.Element {
  const tone = report?.passed === false ? "bad" : report?.checked ? "good" : "quiet";
  return (
    <p class={`compare-verdict ${tone}`} role="status" aria-busy={!report}>
      {tone !== "quiet" && <Icon shape={tone === "good" ? "tick" : "close"} />}
      {report ? verdictOf(report) : "Measuring…"}
    </p>
  );
}

function Caveats({ report, file }: { report: Report; file: Comparison["file"] }): JSX.Element {
  return (
    <section class="panel compare-caveats">
      <div class="toolbar">
        <h3 class="spacer">What these figures mean, and what they do not</h3>
        <Button
          shape="save"
          label="Save as CSV"
          onClick={() => download(`${report.name}.csv`, reportsToCsv([report]))}
        />
      </div>
      <ul>
        {[...(report.caveat ? [report.caveat] : []), ...CAVEATS].map((caveat) => (
          <li key={caveat}>{caveat}</li>
        ))}
      </ul>
      {file && (
        <details>
          <summary>The file behind this comparison. Write one like it, and drop it here with your programs.</summary>
          <pre class="wrapped">{file.text}</pre>
        </details>
      )}
    </section>
  );
}
