import type { JSX } from "preact";
import type { Program } from "../../cores/backend.ts";
import { formatDiagnostics } from "../../harness/errors.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import { backendOf, MACHINE_IDS } from "../../harness/program/machines.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { addOpened } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { inPlace } from "../programs/given-files.ts";
import { OptionButtons } from "../programs/option-buttons.tsx";
import { Button } from "../ui/button.tsx";
import { Prose } from "../ui/prose.tsx";
import { isOriginal } from "./game.ts";

/** In the place of the screen: why there is nothing to run. */
export function PaneProblem({ entry, message }: { entry: Entry; message: string }): JSX.Element {
  const machineUnknown = !entry.spec && !isSpecPath(entry.path);
  const runOn = (machine: string): Promise<void> =>
    loadInBackground(() => inPlace(entry, { path: entry.path, files: entry.files, overrides: { machine } })).then(
      addOpened,
    );
  return (
    <div class="pane-problem" role="alert">
      {machineUnknown && message.includes("--machine") ? (
        <>
          <p>Which machine is {entry.title} for?</p>
          <div class="toolbar">
            {MACHINE_IDS.map((id) => (
              <Button key={id} label={backendOf(id).title} onClick={() => runOn(id)} />
            ))}
          </div>
        </>
      ) : (
        <>
          <pre class="wrapped">{message}</pre>
          <OptionButtons entry={entry} text={message} />
        </>
      )}
    </div>
  );
}

/** Under a pane: whose original it is, what was picked for the user's program, and its warnings. */
export function PaneNotes({ entry, program }: { entry: Entry; program?: Program }): JSX.Element | null {
  if (entry.files.size === 0 && !entry.unedited) return null;
  const { notes = [], diagnostics = [], sources = {} } = program ?? {};
  const original = isOriginal(entry) ? entry.spec?.original : undefined;
  const warnings = formatDiagnostics(diagnostics, sources);
  return (
    <div class="pane-notes">
      {original && (
        <p>
          {original.sha256 === undefined ? "You pasted this as the original" : "This is the original"}
          {entry.unedited && ", with your edits"}: {original.credit}.
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="quiet">
          <Prose text={`${note[0].toUpperCase()}${note.slice(1)}.`} />
        </p>
      ))}
      {diagnostics.length > 0 && (
        <details>
          <summary>{diagnostics.length === 1 ? "1 warning" : `${diagnostics.length} warnings`}</summary>
          <pre>{warnings}</pre>
        </details>
      )}
      <OptionButtons entry={entry} text={[...notes, warnings].join("\n")} />
    </div>
  );
}
