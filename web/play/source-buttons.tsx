import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../harness/errors.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { entries, moveProgram, removeEntry, replaceEntry } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { withoutSpec } from "../programs/given-files.ts";
import { withTheRest } from "../programs/later.ts";
import { notify } from "../ui/notices.tsx";
import { gameOf, isOriginal } from "./game.ts";

const loadDialogs = () => import("./source-dialogs.tsx");

/** The first page does not need them. What is pasted or fetched may be for any machine. */
export function withSourceDialogs(use: (dialogs: Awaited<ReturnType<typeof loadDialogs>>) => void): void {
  withTheRest(loadDialogs())
    .then(use)
    .catch((error) => notify(`This could not be opened: ${messageOf(error)}`));
}

/** Under a pane: the other programs that could run there. */
export function SourceButtons({ entry }: { entry: Entry }): JSX.Element {
  const [dialog, setDialog] = useState<JSX.Element>();
  const close = (): void => setDialog(undefined);
  const { original: replaced, overrides, files } = entry;
  const game = gameOf(entry);
  return (
    <div class="source-buttons">
      {replaced && (
        <button type="button" onClick={() => replaceEntry(replaced)}>
          Back to {replaced.title}
        </button>
      )}
      {game && !isOriginal(entry) && (
        <button
          type="button"
          title={`The original is ${game.spec.original.credit}`}
          onClick={() => withSourceDialogs(({ askForOriginal }) => askForOriginal(game, close).then(setDialog))}
        >
          Play the original
        </button>
      )}
      <button
        type="button"
        title="Run source from the clipboard here"
        onClick={() => withSourceDialogs(({ PasteDialog }) => setDialog(<PasteDialog entry={entry} onClose={close} />))}
      >
        Paste source
      </button>
      {replaced && overrides.program !== undefined && !isOriginal(entry) && (
        <button
          type="button"
          title="Run your program without this game's options and keys"
          onClick={async () => moveProgram(entry, await loadInBackground(() => withoutSpec(entry)))}
        >
          Run on a plain machine
        </button>
      )}
      {!replaced && files.size > 0 && entries.value.length > 1 && (
        <button type="button" onClick={() => removeEntry(entry)}>
          Close
        </button>
      )}
      {dialog}
    </div>
  );
}
