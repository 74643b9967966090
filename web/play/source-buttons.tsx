import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../harness/errors.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { entries, moveProgram, removeEntry, replaceEntry } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { withoutSpec } from "../programs/given-files.ts";
import { withTheRest } from "../programs/later.ts";
import { Button } from "../ui/button.tsx";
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
    <div class="source-buttons buttons">
      {replaced && <Button label={`Back to ${replaced.title}`} onClick={() => replaceEntry(replaced)} />}
      {game && !isOriginal(entry) && (
        <Button
          label="Play the original"
          title={`The original is ${game.spec.original.credit}`}
          onClick={() => withSourceDialogs(({ askForOriginal }) => askForOriginal(game, close).then(setDialog))}
        />
      )}
      <Button
        label="Paste source"
        title="Run source from the clipboard here"
        onClick={() => withSourceDialogs(({ PasteDialog }) => setDialog(<PasteDialog entry={entry} onClose={close} />))}
      />
      {replaced && overrides.program !== undefined && !isOriginal(entry) && (
        <Button
          label="Run on a plain machine"
          title="Run your program without this game's options and keys"
          onClick={async () => moveProgram(entry, await loadInBackground(() => withoutSpec(entry)))}
        />
      )}
      {!replaced && files.size > 0 && entries.value.length > 1 && (
        <Button label="Close" onClick={() => removeEntry(entry)} />
      )}
      {dialog}
    </div>
  );
}
