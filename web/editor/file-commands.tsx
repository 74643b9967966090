import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Program } from "../../cores/backend.ts";
import { baseName, extensionOf, withoutExtension } from "../../cores/support/files.ts";
import { freeName } from "../../harness/edits/draft.ts";
import { messageOf } from "../../harness/errors.ts";
import type { FileLine } from "../../harness/program/file-line.ts";
import { mainName } from "../../harness/program/job.ts";
import { buildInBackground } from "../machine/builder.ts";
import type { Edits } from "../programs/edits.ts";
import { openFiles } from "../programs/given-files.ts";
import { showPrograms } from "../shell/programs-button.tsx";
import { IconButton } from "../ui/button.tsx";
import { chooseFiles, type GivenFiles } from "../ui/files.ts";
import { notify } from "../ui/notices.tsx";
import { download, downloadAll } from "../ui/saving.ts";
import { ConfirmDialog, NameDialog } from "./file-dialogs.tsx";
import { LabelDialog } from "./label-dialog.tsx";
import { Menu, type MenuItem } from "./menu.tsx";
import { NewDialog, showEntry } from "./new-dialog.tsx";
import { OptionsDialog } from "./options-dialog.tsx";

interface FileCommandsProps {
  edits: Edits;
  /** Whether the margin shows addresses and machine code. */
  listing: Signal<boolean>;
  onVisit(place: FileLine): void;
}

const LABELS = { path: "M2.5 3.5h5M5.5 6.5h8M2.5 9.5h5M5.5 12.5h8" };

export function saveFile({ typed, current }: Edits): void {
  const content = typed.value.files.get(current.value);
  if (content !== undefined) download(baseName(current.value), content);
}

/** The File menu and "Go to label", with their dialogs. */
export function FileCommands({ edits, listing, onVisit }: FileCommandsProps): JSX.Element {
  const [dialog, setDialog] = useState<JSX.Element>();
  const [program, setProgram] = useState<Program>();
  const [job, name] = [edits.typed.value, edits.current.value];
  const [main, { files }] = [mainName(job), job];
  const machine = edits.entry.value.spec?.job.machine;
  const disabled = machine === undefined;
  const stem = withoutExtension(main);
  const onClose = (): void => setDialog(undefined);
  const asking = (label: string, question: JSX.Element, off = false): MenuItem => ({
    label,
    disabled: off,
    run: () => setDialog(question),
  });

  const open = async (given: GivenFiles): Promise<void> => {
    const entry = await openFiles(given);
    if (entry) showEntry(entry.id);
  };
  const addFromDisk = (given: GivenFiles): void => {
    for (const [path, content] of given) {
      const free = freeName(path, (each) => edits.typed.value.files.has(each));
      edits.write(free, content);
      edits.current.value = free;
    }
  };
  const addBlank = (path: string): void => edits.change({ files: new Map(files).set(path, "") }, path);
  const offerExports = (): void => {
    setProgram(undefined);
    if (!disabled) buildInBackground(job).then(setProgram, (error) => notify(messageOf(error)));
  };
  const exports = Object.entries(program?.ok ? program.exporters : {}).map(([extension, make]) => ({
    label: `Export .${extension}`,
    run() {
      try {
        download(`${stem}.${extension}`, make());
      } catch (error) {
        notify(`Cannot export the program: ${messageOf(error)}`);
      }
    },
  }));

  const suggestion = freeName(`module${extensionOf(main)}`, (each) => files.has(each));
  const groups: MenuItem[][] = [
    [
      asking("New program…", <NewDialog onClose={onClose} />),
      { label: "Open…", run: () => chooseFiles(open) },
      { label: "Your programs…", run: showPrograms },
    ],
    [
      { label: "Save file", shortcut: "Ctrl+S", disabled, run: () => saveFile(edits) },
      ...(files.size > 1 ? [{ label: "Save all as a zip", run: () => downloadAll(main, files) }] : []),
      ...(exports.length > 0 ? exports : [{ label: "Export a binary", disabled: true, run: onClose }]),
    ],
    [
      asking(
        "Add a file…",
        <NameDialog action="Add" name={suggestion} edits={edits} onName={addBlank} onClose={onClose} />,
        disabled,
      ),
      { label: "Add files from disk…", disabled, run: () => chooseFiles(addFromDisk) },
      asking(
        "Rename file…",
        <NameDialog
          action="Rename"
          name={name}
          edits={edits}
          onName={(to) => edits.rename(name, to)}
          onClose={onClose}
        />,
        disabled,
      ),
      asking(
        "Remove file…",
        <ConfirmDialog action="Remove" subject={name} onConfirm={() => edits.remove(name)} onClose={onClose}>
          The file is removed from this program, and your edits to it are lost. Files on your disk do not change.
        </ConfirmDialog>,
        name === main,
      ),
    ],
    [
      { label: `${listing.value ? "Hide" : "Show"} machine code`, run: () => (listing.value = !listing.value) },
      asking("Machine options…", <OptionsDialog edits={edits} machine={machine ?? ""} onClose={onClose} />, disabled),
      asking(
        "Revert to the original…",
        <ConfirmDialog
          action="Revert"
          subject={main}
          onConfirm={() => {
            edits.revert();
            edits.apply();
          }}
          onClose={onClose}
        >
          Your edits, the files that you added and your options will be lost.
        </ConfirmDialog>,
        !edits.edited.value,
      ),
    ],
  ];
  return (
    <>
      <Menu label="File" groups={groups} onOpen={offerExports} />
      <IconButton
        shape={LABELS}
        label="Go to label"
        disabled={disabled}
        onClick={() => setDialog(<LabelDialog edits={edits} onPick={onVisit} onClose={onClose} />)}
      />
      {dialog}
    </>
  );
}
