import type { JSX } from "preact";
import { plural } from "../../cores/support/numerals.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { formatDate } from "../panels/formats.ts";
import { FrameCanvas } from "../panels/frame-canvas.tsx";
import type { Entry } from "../programs/entry.ts";
import { linkTo } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { notify } from "../ui/notices.tsx";
import { Prose } from "../ui/prose.tsx";
import { download } from "../ui/saving.ts";
import { type Finding, type FoundSpec, keptFindings, scenarioNameOf } from "./findings.ts";
import type { Hunt } from "./hunt.ts";
import type { Shot } from "./tasks.ts";

export function FindingsPanel({ entry, hunt }: { entry: Entry; hunt: Hunt | undefined }): JSX.Element {
  const [findings, found] = [hunt?.findings.value ?? [], hunt?.found];
  const earlier = keptFindings(entry).filter(({ id }) => id !== found?.name);
  return (
    <>
      {found && findings.length > 0 && (
        <section class="panel rows" aria-label="Findings">
          {findings.map((finding) => (
            <FindingCard key={finding} finding={finding} found={found} />
          ))}
          <p class="quiet small">Kept under Your programs as {found.name}.</p>
        </section>
      )}
      {earlier.length > 0 && (
        <section class="panel rows">
          <h2>Kept from earlier searches</h2>
          <ul>
            {earlier.map(({ id, opened }) => (
              <li key={id}>
                <a href={linkTo("tests", { entry: id })}>{id}</a>
                <span class="quiet small">{formatDate(opened)}</span>
              </li>
            ))}
          </ul>
          <p class="quiet small">Each one holds the program as it was during that search.</p>
        </section>
      )}
    </>
  );
}

function FindingCard({ finding, found }: { finding: Finding & Shot; found: FoundSpec }): JSX.Element {
  const { heading, isFailure, message, place, inputs, ms, frame } = finding;
  const save = (): void => {
    download(found.name, found.textOf([finding]));
    const beside = found.beside.length > 0 ? `Put it beside ${listOf(found.beside, "and")}. ` : "";
    notify(`${beside}Run it with: retrobench test ${found.name}`);
  };
  const length = `${plural(inputs, "input")} in ${(ms / 1000).toFixed(1)} s`;
  return (
    <article class="found">
      <div class="shot">
        <FrameCanvas frame={frame} />
      </div>
      <div>
        <h2 class={isFailure ? "bad" : "good"}>{heading}</h2>
        <p>
          <Prose text={message} />
        </p>
        <p class="quiet small">{place ? `${place} · ${length}` : length}</p>
      </div>
      <div class="toolbar">
        <a class="button" href={linkTo("debug", { entry: found.name, scenario: scenarioNameOf(finding) })}>
          <Icon shape="debug" />
          Open in Debug
        </a>
        <Button shape="save" label="Save as a spec" onClick={save} />
      </div>
    </article>
  );
}
