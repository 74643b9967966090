import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { baseName } from "../../cores/files.ts";
import { recordedSpec } from "../../harness/scenario/recording.ts";
import { isSpecPath } from "../../harness/target.ts";
import type { Entry } from "../bench/entry.ts";
import { SHIPPED_SPECS } from "../bench/shipped.ts";
import type { Player } from "../live/player.ts";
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
  const beside = filesNeeded(entry);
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

function shippedName({ path }: Entry): string | undefined {
  return [...SHIPPED_SPECS].find(([, shipped]) => shipped === path)?.[0];
}

function filesNeeded(entry: Entry): string {
  const paths = [shippedName(entry) ? undefined : entry.path, entry.overrides.program];
  return paths.flatMap((path) => (path === undefined ? [] : [baseName(path)])).join(" and ");
}

function specOf(entry: Entry, player: Player): string {
  const { path, overrides } = entry;
  const { emulator } = player;
  const program = overrides.program ?? (isSpecPath(path) ? undefined : path);
  const head = {
    title: `${entry.title}, recorded`,
    ...(isSpecPath(path) ? { extends: shippedName(entry) ?? baseName(path) } : { machine: emulator.job.machine }),
    program: program && baseName(program),
    options: Object.keys(overrides.options ?? {}).length > 0 ? overrides.options : undefined,
    seed: overrides.seed,
  };
  const controls = entry.spec?.controls ?? {};
  return recordedSpec(emulator, {
    name: "plays as it did when recorded",
    head,
    controls,
    isFrameEnd: (cycle) => player.isFrameEnd(cycle),
  });
}
