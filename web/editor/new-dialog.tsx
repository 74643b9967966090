import type { JSX } from "preact";
import { BACKENDS } from "../../cores/registry.ts";
import { createProgram } from "../programs/restore.ts";
import { linkTo } from "../shell/route.ts";
import { Dialog } from "../ui/dialog.tsx";

export function showEntry(id: string): void {
  location.hash = linkTo("debug", { entry: id });
}

export function NewDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="New program" onClose={onClose}>
      <form class="editor-form editor-list rows" method="dialog">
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
