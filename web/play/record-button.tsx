import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { listOf } from "../../cores/support/suggest.ts";
import { messageOf } from "../../harness/errors.ts";
import { linkTo } from "../shell/route.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { notify } from "../ui/notices.tsx";
import { copyText, download } from "../ui/saving.ts";
import type { PaneState } from "./pane-state.ts";
import type { Recording } from "./recording.ts";

/** Starts the machine afresh, and on stopping offers the play-through as a spec. */
export function RecordButton({ state }: { state: PaneState }): JSX.Element {
  const [shown, setShown] = useState<Recording>();
  const start = (): unknown => state.record().catch((error) => notify(`Cannot record: ${messageOf(error)}`));
  const stop = (): void => {
    state.live.stop();
    state.endRecording();
    setShown(state.recorded.peek());
  };
  return (
    <>
      {state.recording.value ? (
        <Button shape="stop" label="Stop" class="recording" aria-label="Stop recording" onClick={stop} />
      ) : (
        <IconButton shape="record" label="Record a test" disabled={!state.live.hasRun} onClick={start} />
      )}
      {shown && <RecordingDialog recording={shown} onClose={() => setShown(undefined)} />}
    </>
  );
}

/** The way back to the latest recording, however it ended. */
export function RecordedNote({ recording }: { recording: Recording }): JSX.Element {
  const [shown, setShown] = useState(false);
  return (
    <div class="pane-notes toolbar">
      <p class="quiet spacer">{recording.name} is kept under Your programs.</p>
      <Button label="Show the recording" onClick={() => setShown(true)} />
      {shown && <RecordingDialog recording={recording} onClose={() => setShown(false)} />}
    </div>
  );
}

function RecordingDialog({ recording, onClose }: { recording: Recording; onClose(): void }): JSX.Element {
  const { name, beside } = recording;
  const [copied, setCopied] = useState("");
  const close = (): void => {
    recording.keep();
    onClose();
  };
  return (
    <Dialog title="Your play-through, as a test" onClose={close}>
      <p class="quiet">
        Save it{beside.length > 0 && ` beside ${listOf(beside, "and")}`} and run <code>retrobench test {name}</code>.
        The expectations are what the screen showed at the end: keep those that matter.
      </p>
      <textarea
        class="source-field"
        aria-label="The recorded spec"
        spellcheck={false}
        wrap="off"
        value={recording.yaml}
        onInput={(event) => (recording.yaml = event.currentTarget.value)}
      />
      <div class="toolbar">
        <Button shape="save" label="Save" class="primary" onClick={() => download(name, recording.yaml)} />
        <Button label="Copy" onClick={() => copyText(recording.yaml).then(setCopied)} />
        <a class="button" href={linkTo("tests", { entry: name })} onClick={close}>
          Run it in Tests
        </a>
        <span class="quiet" role="status">
          {copied}
        </span>
      </div>
    </Dialog>
  );
}
