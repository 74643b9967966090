import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { baseName } from "../../cores/support/files.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { type RecordedOrigin, recordedOrigin } from "../../harness/scenario/recorded-origin.ts";
import { recordedSpec } from "../../harness/scenario/recording.ts";
import type { LiveMachine } from "../machine/live-machine.ts";
import type { Entry } from "../programs/entry.ts";
import { SHIPPED_SPECS } from "../programs/shipped.ts";
import { Dialog } from "../ui/dialog.tsx";
import { copyText, download } from "../ui/files.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import type { PaneState } from "./pane-state.ts";

/** Starts the machine afresh, and on stopping offers the play-through as a spec. */
export function RecordButton({ state }: { state: PaneState }): JSX.Element {
  const [yaml, setYaml] = useState<string>();
  const { entry, live, recording } = state;
  const start = async (): Promise<void> => {
    await state.reset();
    recording.value = true;
  };
  const stop = (): void => {
    recording.value = false;
    live.stop();
    setYaml(specOf(entry, live));
  };
  const fileName = `${baseName(entry.path).replace(/\.[^.]*$/, "")}-recording.yaml`;
  const beside = yaml !== undefined && listOf(originOf(entry, live).beside, "and");
  return (
    <>
      {recording.value ? (
        <button type="button" class="recording" onClick={stop}>
          <Icon shape="stop" />
          Stop recording
        </button>
      ) : (
        <IconButton shape="record" label="Record a test" disabled={!live.hasRun} onClick={start} />
      )}
      {yaml !== undefined && (
        <Dialog title="Your play-through, as a test" onClose={() => setYaml(undefined)}>
          <p class="quiet">
            Save it{beside && ` beside ${beside}`} and run <code>retrobench test {fileName}</code>. The expectations are
            what the screen showed at the end: keep those that matter.
          </p>
          <textarea
            class="recorded"
            aria-label="The recorded spec"
            spellcheck={false}
            wrap="off"
            value={yaml}
            onInput={(event) => setYaml(event.currentTarget.value)}
          />
          <div class="toolbar">
            <button type="button" class="primary" onClick={() => download(fileName, yaml)}>
              <Icon shape="save" />
              Save
            </button>
            <button type="button" onClick={() => copyText(yaml)}>
              Copy
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function originOf({ path, title, overrides, run, unedited }: Entry, { emulator }: LiveMachine): RecordedOrigin {
  const shipped = [...SHIPPED_SPECS].find(([, each]) => each === path)?.[0];
  return recordedOrigin(emulator.job, {
    path,
    title: unedited?.title ?? title,
    overrides,
    shipped,
    run,
    edited: !!unedited,
  });
}

function specOf(entry: Entry, live: LiveMachine): string {
  return recordedSpec(live.emulator, {
    name: "plays as it did when recorded",
    head: originOf(entry, live).head,
    controls: entry.spec?.controls ?? {},
    isFrameEnd: (cycle) => live.isFrameEnd(cycle),
  });
}
