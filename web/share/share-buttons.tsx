import type { JSX } from "preact";
import type { Emulator } from "../../harness/emulator.ts";
import type { Entry } from "../bench/entry.ts";

export interface ShareButtonsProps {
  entry: Entry;
  /** Its job, input log and position are what is shared. Without one, only loading a state is possible. */
  emulator: Emulator | undefined;
}

/** Three icon buttons for a toolbar: share (link and embed code), save state, load state. */
export function ShareButtons(_props: ShareButtonsProps): JSX.Element {
  return <span class="share-buttons" />;
}
