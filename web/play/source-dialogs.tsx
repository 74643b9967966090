import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../programs/entry.ts";
import { FetchOffer } from "../share/fetch-offer.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { chooseFiles, dropTarget, type GivenFiles } from "../ui/files.ts";
import type { Game } from "./game.ts";
import { pastedSource, playCopy, playKeptOriginal, playOriginal, playPasted } from "./play-original.ts";

export { playPasted };

/** Switches to the original if the browser has it. Otherwise the result is the dialog that gets it. */
export async function askForOriginal(game: Game, onClose: () => void): Promise<JSX.Element | undefined> {
  return (await playKeptOriginal(game)) ? undefined : <OriginalDialog game={game} onClose={onClose} />;
}

function OriginalDialog({ game, onClose }: { game: Game; onClose(): void }): JSX.Element {
  const { credit, address, sha256 } = game.spec.original;
  const play = (content: Uint8Array | string): void => {
    playOriginal(game, content);
    onClose();
  };
  const playFiles = (files: GivenFiles): void => {
    playCopy(game, files);
    onClose();
  };
  return (
    <Dialog title={`The original of ${game.title}`} onClose={onClose}>
      <p>The original is {credit}. It belongs to its author, so it does not come with Retrobench.</p>
      {sha256 === undefined ? (
        <>
          <p>
            It is a listing on a web page.{" "}
            <a href={address} target="_blank" rel="noreferrer">
              Open the article
            </a>{" "}
            at <code class="address">{address}</code>, copy the whole listing, and paste it here.
          </p>
          <SourceField onRun={(text) => play(pastedSource(text))} />
        </>
      ) : (
        <FetchOffer file={game.spec.original} onFetched={play}>
          <Button
            label="If you have a copy of the file, drop it here, or click to choose it."
            class="drop-zone"
            onClick={() => chooseFiles(playFiles)}
            {...dropTarget(playFiles)}
          />
        </FetchOffer>
      )}
    </Dialog>
  );
}

export function PasteDialog({ entry, onClose }: { entry: Entry; onClose(): void }): JSX.Element {
  const run = (text: string): void => {
    playPasted(entry, text);
    onClose();
  };
  return (
    <Dialog title="Paste a program" onClose={onClose}>
      <p class="quiet">It runs in the place of {entry.title}, and is kept under Your programs.</p>
      <SourceField onRun={run} />
    </Dialog>
  );
}

function SourceField({ onRun }: { onRun(text: string): void }): JSX.Element {
  const [text, setText] = useState("");
  return (
    <>
      <textarea
        class="source-field"
        aria-label="Source"
        autofocus
        spellcheck={false}
        wrap="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="toolbar">
        <Button label="Run" class="primary" disabled={text.trim() === ""} onClick={() => onRun(text)} />
      </div>
    </>
  );
}
