import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { normalisePath, withoutExtension } from "../../cores/support/files.ts";
import { mainName } from "../../harness/program/job.ts";
import type { Edits } from "../programs/edits.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

interface FormDialogProps {
  title: string;
  action: string;
  /** Why it cannot be done as the form stands. */
  problem?: string;
  onSubmit(): void;
  onClose(): void;
  children: ComponentChildren;
}

export function FormDialog({ title, action, problem, onSubmit, onClose, children }: FormDialogProps): JSX.Element {
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="editor-form rows" method="dialog" onSubmit={onSubmit}>
        {children}
        <div class="editor-actions">
          <p class="bad spacer" role="status">
            {problem}
          </p>
          <Button label="Cancel" onClick={(event) => event.currentTarget.closest("dialog")?.close()} />
          <button type="submit" class="primary" disabled={problem !== undefined}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

interface ConfirmProps {
  action: string;
  subject: string;
  onConfirm(): void;
  onClose(): void;
  children: ComponentChildren;
}

export function ConfirmDialog({ action, subject, onConfirm, onClose, children }: ConfirmProps): JSX.Element {
  return (
    <FormDialog title={`${action} ${subject}?`} action={action} onSubmit={onConfirm} onClose={onClose}>
      <p>{children}</p>
    </FormDialog>
  );
}

interface NameProps {
  action: "Add" | "Rename";
  /** What the field starts with. */
  name: string;
  edits: Edits;
  onName(name: string): void;
  onClose(): void;
}

export function NameDialog({ action, name, edits, onName, onClose }: NameProps): JSX.Element {
  const [typed, setTyped] = useState(name);
  const [job] = useState(edits.typed.peek());
  const path = normalisePath(typed.trim());
  const renamed = action === "Rename" ? name : undefined;
  const problemOf = (): string | undefined => {
    if (path === renamed) return undefined;
    if (path === "") return "Give the file a name.";
    if (/^(\/|\.\.(\/|$))|[:*?"<>|]/.test(path))
      return 'A name cannot start with / or ../, or contain any of : * ? " < > |';
    if (renamed === mainName(job) && path.includes("/")) return "The main file cannot go into a folder.";
    return job.files.has(path) ? `There is a ${path} already.` : undefined;
  };
  return (
    <FormDialog
      title={renamed ? `Rename ${renamed}` : "Add a file"}
      action={action}
      problem={problemOf()}
      onSubmit={() => onName(path)}
      onClose={onClose}
    >
      <input
        type="text"
        aria-label="File name"
        maxLength={200}
        autofocus
        autocapitalize="off"
        spellcheck={false}
        value={typed}
        onFocus={({ currentTarget }) => currentTarget.setSelectionRange(0, withoutExtension(typed).length)}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
