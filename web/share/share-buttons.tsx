import "./share.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { messageOf } from "../../harness/errors.ts";
import { captureRun, type SavedRun, writeRun } from "../../harness/formats/saved-run.ts";
import { STATE_EXTENSION } from "../../harness/formats/state-file.ts";
import type { Entry } from "../programs/entry.ts";
import { chooseFiles, download } from "../ui/files.ts";
import { IconButton } from "../ui/icon.tsx";
import { notify } from "../ui/notices.tsx";
import { openSaveState } from "./open-run.ts";
import { ShareDialog } from "./share-dialog.tsx";

export interface ShareButtonsProps {
  entry: Entry;
  /** Its job, input log and position are what is shared. Without one, only loading a state is possible. */
  emulator: Emulator | undefined;
}

const LINK = { path: "M7 9l2-2M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1M6 10l4-4" };
const LOAD = { path: "M8 11V3M4.5 6L8 2.5 11.5 6M3 13.5h10" };

/** Three icon buttons for a toolbar: share (link and embed code), save state, load state. */
export function ShareButtons({ entry, emulator }: ShareButtonsProps): JSX.Element {
  const [shared, setShared] = useState<SavedRun>();
  const withRun = (use: (run: SavedRun) => void) => (): void => {
    const about = { title: entry.title, controls: entry.spec?.controls ?? {} };
    try {
      if (emulator) use(captureRun(emulator, about));
    } catch (error) {
      notify(messageOf(error));
    }
  };
  const save = (run: SavedRun): void => download(run.path.replace(/\.[^.]*$/, "") + STATE_EXTENSION, writeRun(run));
  const load = (): void => chooseFiles(([[name, content]]) => openSaveState(name, content));
  return (
    <div class="share-buttons">
      <IconButton shape={LINK} label="Share a link" disabled={!emulator} onClick={withRun(setShared)} />
      <IconButton shape="save" label="Save state" disabled={!emulator} onClick={withRun(save)} />
      <IconButton shape={LOAD} label="Load state" onClick={load} />
      {shared && <ShareDialog run={shared} onClose={() => setShared(undefined)} />}
    </div>
  );
}
