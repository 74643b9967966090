import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { messageOf } from "../../harness/errors.ts";
import { packRun } from "../../harness/formats/link.ts";
import { type Past, POWER_ON } from "../../harness/formats/replay.ts";
import type { SavedRun } from "../../harness/formats/saved-run.ts";
import { escapeMarkup } from "../../harness/output/markup.ts";
import { linkTo } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { copyText } from "../ui/saving.ts";
import { Select } from "../ui/select.tsx";
import { NOT_RUN, type Shared } from "./shared.ts";

const STARTS: readonly { label: string; pastFrom(past: Past): Past }[] = [
  { label: "At this moment", pastFrom: (past) => past },
  { label: "From power-on, replaying the input", pastFrom: ({ inputs, end }) => ({ ...POWER_ON, inputs, end }) },
  { label: "From power-on, with no input", pastFrom: () => POWER_ON },
];

/** Firefox opens no address longer than 1,048,576 characters. This leaves room for the address of any viewer. */
const LONGEST_LINK = 1_046_000;

export function ShareDialog({ run, hasRun, onClose }: Shared & { onClose(): void }): JSX.Element {
  const [start, setStart] = useState(0);
  const { packed, error } = useMemo(() => pack({ ...run, past: STARTS[start].pastFrom(run.past) }), [run, start]);
  const address = (view: string): string => location.href.replace(/#.*/s, "") + linkTo(view, { run: packed ?? "" });
  const frame = `<iframe src="${escapeMarkup(address("embed"))}" title="${escapeMarkup(run.title)}" width="560" height="600" style="max-width: 100%; border: 0"></iframe>`;
  return (
    <Dialog title={`Share ${run.title}`} onClose={onClose}>
      {hasRun ? (
        <label class="toolbar">
          Start
          <Select value={start} choices={STARTS.map(({ label }, index) => [index, label])} onChange={setStart} />
        </label>
      ) : (
        <p>{NOT_RUN}</p>
      )}
      <p class="shared-files">
        Whoever has the link can read {run.files.size === 1 ? "this file" : `these ${run.files.size} files`}:{" "}
        <b>{[...run.files.keys()].join(", ")}</b>
      </p>
      {error ? (
        <p class="problem" role="alert">
          {error}
        </p>
      ) : (
        <>
          <Copyable label="Link" text={address("open")} />
          <Copyable label="Embed code" text={frame} />
          <p class="quiet">
            The link itself holds the source, options and input, in {address("open").length.toLocaleString("en")}{" "}
            characters. Nothing is sent to a server.
            {/^(localhost|127\.)/.test(location.hostname) &&
              " This link works only on your computer. For other people, replace the part before the # with the address of a public copy of Retrobench."}
          </p>
        </>
      )}
    </Dialog>
  );
}

function pack(run: SavedRun): { packed?: string; error?: string } {
  try {
    const packed = packRun(run);
    return packed.length > LONGEST_LINK
      ? { error: "This is too much for a link. Save the state as a file." }
      : { packed };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const [outcome, setOutcome] = useState({ text: "", word: "" });
  const copy = async (): Promise<void> => setOutcome({ text, word: await copyText(text) });
  return (
    <div class="share-field">
      <p>
        {label}{" "}
        <span class="quiet" role="status">
          {outcome.text === text && outcome.word}
        </span>
      </p>
      <input type="text" readOnly aria-label={label} value={text} onFocus={(event) => event.currentTarget.select()} />
      <Button label="Copy" aria-label={`Copy ${label.toLowerCase()}`} onClick={copy} />
    </div>
  );
}
