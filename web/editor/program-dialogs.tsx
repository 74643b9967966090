import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BACKENDS } from "../../cores/registry.ts";
import type { KeptProgram } from "../../harness/formats/kept-program.ts";
import { currentId, entries } from "../programs/bench.ts";
import { createProgram, deleteProgram, reopenProgram, storedRecords } from "../programs/programs.ts";
import type { Project } from "../programs/project.ts";
import type { StoredRecord } from "../programs/storage.ts";
import { linkTo } from "../shell/route.ts";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/files.ts";

export function showEntry(id: string): void {
  location.hash = linkTo("debug", { entry: id });
}

export function NewDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="New program" onClose={onClose}>
      <form class="editor-form editor-list" method="dialog">
        {BACKENDS.map(({ id, title, extensions }) => (
          <button key={id} type="submit" onClick={() => showEntry(createProgram(id).id)}>
            {title}
            <code class="quiet">{extensions[0]}</code>
          </button>
        ))}
      </form>
    </Dialog>
  );
}

const SOURCES: Readonly<Record<KeptProgram["source"], string>> = {
  shipped: "edited game",
  served: "edits to a served file",
  opened: "edited file",
  created: "made here",
};

/** All that the browser keeps, on the bench or not, readable or not. */
export function ProgramsDialog({ project, onClose }: { project: Project; onClose(): void }): JSX.Element {
  const [records, setRecords] = useState(() => {
    project.flush();
    return storedRecords();
  });
  const [doomed, setDoomed] = useState<string>();
  const remove = (record: StoredRecord): void => {
    setDoomed(record.key);
    if (doomed !== record.key) return;
    const shown = record.kept?.id === project.entry.value.id;
    deleteProgram(record);
    if (shown && !entries.value.includes(project.entry.value)) showEntry(currentId.value);
    setRecords(storedRecords());
  };
  return (
    <Dialog title="Your programs" onClose={onClose}>
      <form class="editor-form editor-programs" method="dialog">
        <p class="quiet">
          {records.length > 0 ? "These are kept in this browser." : "What you write or edit is kept in this browser."}
        </p>
        {records.map((record) => {
          const { key, text, kept, error } = record;
          return (
            <div key={key}>
              <p>
                {kept?.title ?? "Unreadable"}
                <span class="quiet">{kept ? `${kept.machine} · ${SOURCES[kept.source]}` : error}</span>
              </p>
              {kept ? (
                <button type="submit" onClick={() => showEntry(reopenProgram(kept))}>
                  Open
                </button>
              ) : (
                <button type="button" onClick={() => download("stored-program.json", text)}>
                  Save
                </button>
              )}
              <button type="button" class={doomed === key ? "bad" : undefined} onClick={() => remove(record)}>
                {doomed === key ? "For good?" : "Delete"}
              </button>
            </div>
          );
        })}
      </form>
    </Dialog>
  );
}
