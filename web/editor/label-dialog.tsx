import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { textIn } from "../../harness/edits/draft.ts";
import { backendOf } from "../../harness/program/machines.ts";
import type { Edits } from "../programs/edits.ts";
import { Dialog } from "../ui/dialog.tsx";
import { type Definition, dialectOf } from "./dialect.ts";

type Label = Definition & { file: string };

interface LabelProps {
  edits: Edits;
  onPick(label: Label): void;
  onClose(): void;
}

const SHOWN_LABELS = 300;

function labelsOf(edits: Edits): Label[] {
  const { spec } = edits.entry.value;
  if (!spec) return [];
  const dialect = dialectOf(backendOf(spec.job.machine).language);
  return [...edits.typed.value.files].flatMap(([file, content]) =>
    dialect.definitions(textIn(content) ?? "").map((definition) => ({ ...definition, file })),
  );
}

/** Enter takes the first that matches. */
export function LabelDialog({ edits, onPick, onClose }: LabelProps): JSX.Element {
  const labels = useMemo(() => labelsOf(edits), [edits]);
  const [filter, setFilter] = useState("");
  const rank = ({ name }: Label): number => name.toLowerCase().indexOf(filter.trim().toLowerCase());
  const shown = labels
    .filter((label) => rank(label) >= 0)
    .sort((a, b) => Math.sign(rank(a)) - Math.sign(rank(b)))
    .slice(0, SHOWN_LABELS);
  return (
    <Dialog title="Go to label" onClose={onClose}>
      <form class="editor-form rows" method="dialog">
        <input
          type="text"
          aria-label="Part of its name"
          placeholder="Part of its name"
          autofocus
          autocapitalize="off"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <div class="editor-list editor-labels">
          {shown.length === 0 && <p class="quiet">No label matches.</p>}
          {shown.map((label) => (
            <button key={`${label.file}:${label.line}:${label.name}`} type="submit" onClick={() => onPick(label)}>
              <code>{label.name}</code>
              <span class="quiet">
                {label.file}:{label.line}
              </span>
            </button>
          ))}
        </div>
      </form>
    </Dialog>
  );
}
