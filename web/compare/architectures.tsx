import type { JSX } from "preact";
import type { Instruction } from "../../cores/architecture.ts";
import { showBytes } from "../../harness/compare/figures.ts";
import { describeArchitectures, instructionsAt } from "../../harness/compare/reference.ts";
import { ContenderRun } from "../../harness/compare/run.ts";
import { BitFields } from "../panels/bit-fields.tsx";
import { useWork } from "../ui/use-work.ts";
import { ContenderName, tintOf } from "./contender.tsx";
import { type Choice, shippedComparisons } from "./library.ts";

/** The comparison whose marks are the operations. */
const OPERATIONS = "operations";
const SHORT_MEANING = 12;

export function Architectures(): JSX.Element {
  const { value, error } = useWork(async () => {
    const operations = shippedComparisons().find(({ name }) => name === OPERATIONS) as Choice;
    return { reference: await describeArchitectures(), runs: await ContenderRun.startAll(await operations.open()) };
  }, OPERATIONS);
  if (!value) return <p class="quiet">{error}</p>;
  const { reference, runs } = value;
  return (
    <>
      <header class="compare-head">
        <div>
          <h2>The CPUs</h2>
          <p class="quiet">The registers and memory of each CPU, and how each one encodes the same operations.</p>
        </div>
      </header>
      <Table kind="facts" title="At a glance" names={reference.cpus}>
        {reference.rows.map(({ name, values }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {values.map((text, index) => (
              <td key={reference.cpus[index]} style={tintOf(index)} data-name={reference.cpus[index]}>
                {text}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <Table kind="encodings" title="The same operation, encoded" names={runs.map(({ contender }) => contender.name)}>
        {[...runs[0].contender.marks.keys()].map((mark) => (
          <tr key={mark}>
            <th scope="row">{mark[0].toUpperCase() + mark.slice(1)}</th>
            {runs.map((run, index) => (
              <td key={run.contender.name} style={tintOf(index)} data-name={run.contender.name}>
                {instructionsAt(run, mark).map((instruction) => (
                  <Encoding key={instruction.address} instruction={instruction} />
                ))}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </>
  );
}

interface TableProps {
  kind: "facts" | "encodings";
  title: string;
  names: readonly string[];
  children: JSX.Element[];
}

function Table({ kind, title, names, children }: TableProps): JSX.Element {
  return (
    <section class="panel">
      <table class={`compare-table ${kind}`}>
        <caption>
          <h3>{title}</h3>
        </caption>
        <thead>
          <tr>
            <td />
            {names.map((name, index) => (
              <th key={name} scope="col">
                <ContenderName index={index}>{name}</ContenderName>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

function Encoding({ instruction: { text, summary, fields } }: { instruction: Instruction }): JSX.Element {
  const size = fields.reduce((total, { bits }) => total + bits.length, 0);
  return (
    <div class="compare-encoding">
      <p title={summary}>
        <code>{text}</code> <span class="quiet">{showBytes(size / 8)}</span>
      </p>
      <BitFields fields={fields} longestMeaning={SHORT_MEANING} />
    </div>
  );
}
