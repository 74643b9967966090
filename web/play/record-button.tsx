import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { baseName } from "../../cores/support/files.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { type RecordedOrigin, recordedOrigin } from "../../harness/scenario/recorded-origin.ts";
import { recordedSpec } from "../../harness/scenario/recording.ts";
import type { Player } from "../machine/player.ts";
import type { Entry } from "../programs/entry.ts";
import { SHIPPED_SPECS } from "../programs/shipped.ts";
import { Dialog } from "../ui/dialog.tsx";
import { copyText, download } from "../ui/files.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import type { Station } from "./station.ts";

/** Starts the machine afresh, and on stopping offers the play-through as a spec. */
export function RecordButton({ station }: { station: Station }): JSX.Element {
  const [yaml, setYaml] = useState<string>();
  const { entry, recording } = station;
  const player = station.player.value;
  const start = async (): Promise<void> => {
    await station.reset();
    recording.value = true;
  };
  const stop = (): void => {
    recording.value = false;
    station.paused.value = true;
    if (player) setYaml(specOf(entry, player));
  };
  const fileName = `${baseName(entry.path).replace(/\.[^.]*$/, "")}-recording.yaml`;
  const beside = player && yaml !== undefined && listOf(originOf(entry, player).beside, "and");
  return (
    <>
      {recording.value ? (
        <button type="button" class="recording" onClick={stop}>
          <Icon shape="stop" />
          Stop recording
        </button>
      ) : (
        <IconButton shape="record" label="Record a test" disabled={!player} onClick={start} />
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

function originOf({ path, title, overrides, run, unedited }: Entry, { emulator }: Player): RecordedOrigin {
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

function specOf(entry: Entry, player: Player): string {
  return recordedSpec(player.emulator, {
    name: "plays as it did when recorded",
    head: originOf(entry, player).head,
    controls: entry.spec?.controls ?? {},
    isFrameEnd: (cycle) => player.isFrameEnd(cycle),
  });
}
