import type { JSX } from "preact";
import type { Program } from "../../cores/backend.ts";
import { formatDiagnostics } from "../../harness/errors.ts";
import { backendOf, MACHINE_IDS } from "../../harness/program/machines.ts";
import { isSpecPath } from "../../harness/program/target.ts";
import { addOpened, entries, moveProgram, removeEntry, replaceEntry } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { inPlace } from "../programs/given-files.ts";

/** In the place of the screen: why there is nothing to run. */
export function Problem({ entry, message }: { entry: Entry; message: string }): JSX.Element {
  const machineUnknown = !entry.spec && !isSpecPath(entry.path);
  const runOn = (machine: string): void =>
    addOpened(inPlace(entry, { path: entry.path, files: entry.files, overrides: { machine } }));
  return (
    <div class="pane-problem" role="alert">
      {machineUnknown && message.includes("--machine") ? (
        <>
          <p>Which machine is {entry.title} for?</p>
          <div class="toolbar">
            {MACHINE_IDS.map((id) => (
              <button key={id} type="button" onClick={() => runOn(id)}>
                {backendOf(id).title}
              </button>
            ))}
          </div>
        </>
      ) : (
        <pre>{message}</pre>
      )}
    </div>
  );
}

/** Under a pane of the user's own: what was picked for it, its warnings, and the way back. */
export function PaneNotes({ entry, program: built }: { entry: Entry; program?: Program }): JSX.Element | null {
  const { original, overrides, files } = entry;
  if (files.size === 0) return null;
  const { notes = [], diagnostics = [], sources = {} } = built ?? {};
  const { program } = overrides;
  return (
    <div class="pane-notes">
      {notes.map((note) => (
        <p key={note} class="quiet">
          {note[0].toUpperCase() + note.slice(1)}.
        </p>
      ))}
      {diagnostics.length > 0 && (
        <details>
          <summary>{diagnostics.length === 1 ? "1 warning" : `${diagnostics.length} warnings`}</summary>
          <pre>{formatDiagnostics(diagnostics, sources)}</pre>
        </details>
      )}
      <div class="toolbar">
        {original && (
          <button type="button" onClick={() => replaceEntry(original)}>
            Back to {original.title}
          </button>
        )}
        {original && program !== undefined && (
          <button
            type="button"
            title="Without this game's options and keys"
            onClick={() =>
              moveProgram(
                entry,
                inPlace(entry, { path: program, files, overrides: { machine: entry.spec?.job.machine } }),
              )
            }
          >
            Run it bare
          </button>
        )}
        {!original && entries.value.length > 1 && (
          <button type="button" onClick={() => removeEntry(entry)}>
            Close
          </button>
        )}
      </div>
    </div>
  );
}
