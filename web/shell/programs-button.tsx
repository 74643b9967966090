import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { messageOf } from "../../harness/errors.ts";
import { withTheRest } from "../programs/later.ts";
import { refusals } from "../storage.ts";
import { Icon } from "../ui/icon.tsx";
import { notify } from "../ui/notices.tsx";

const LIST = { path: "M6 4h7.5M6 8h7.5M6 12h7.5M2.5 4h.5M2.5 8h.5M2.5 12h.5" };

const dialog = signal<JSX.Element | undefined>(undefined);

export function showPrograms(): void {
  withTheRest(import("../programs/programs-dialog.tsx")).then(
    ({ ProgramsDialog }) => (dialog.value = <ProgramsDialog onClose={() => (dialog.value = undefined)} />),
    (error) => notify(`Your programs cannot be shown: ${messageOf(error)}`),
  );
}

/** It turns red while something is not kept. */
export function ProgramsButton(): JSX.Element {
  const [refusal] = refusals.value.values();
  return (
    <>
      <button
        type="button"
        class={refusal ? "programs bad" : "programs"}
        aria-label="Your programs"
        title={refusal ?? "All that you have opened or written"}
        onClick={showPrograms}
      >
        <Icon shape={LIST} />
        <span>Your programs</span>
      </button>
      {dialog.value}
    </>
  );
}
