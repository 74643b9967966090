import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Program } from "../../cores/backend.ts";
import { baseName, bytesOf, extensionOf } from "../../cores/support/files.ts";
import { freeName } from "../../harness/edits/draft.ts";
import { messageOf } from "../../harness/errors.ts";
import { addEntry } from "../programs/bench.ts";
import { entryFromFiles } from "../programs/given-files.ts";
import type { Project } from "../programs/project.ts";
import { chooseFiles, download, type GivenFiles } from "../ui/files.ts";
import { IconButton } from "../ui/icon.tsx";
import { notify } from "../ui/notices.tsx";
import { ConfirmDialog, NameDialog } from "./file-dialogs.tsx";
import { LabelDialog } from "./label-dialog.tsx";
import { Menu, type MenuItem } from "./menu.tsx";
import { OptionsDialog } from "./options-dialog.tsx";
import { NewDialog, ProgramsDialog, showEntry } from "./program-dialogs.tsx";

interface FileCommandsProps {
  project: Project;
  /** Whether the margin shows addresses and machine code. */
  listing: Signal<boolean>;
  onVisit(place: { file: string; line: number }): void;
}

const LABELS = { path: "M2.5 3.5h5M5.5 6.5h8M2.5 9.5h5M5.5 12.5h8" };

export function saveFile({ draft, current }: Project): void {
  const content = draft.value.files.get(current.value);
  if (content !== undefined) download(baseName(current.value), content);
}

/** The File menu and "Go to label", with their dialogs. */
export function FileCommands({ project, listing, onVisit }: FileCommandsProps): JSX.Element {
  const [dialog, setDialog] = useState<JSX.Element>();
  const [program, setProgram] = useState<Program>();
  const [{ main, files }, name] = [project.draft.value, project.current.value];
  const machine = project.entry.value.spec?.job.machine;
  const disabled = machine === undefined;
  const stem = main.replace(/\.[^.]*$/, "");
  const onClose = (): void => setDialog(undefined);
  const asking = (label: string, question: JSX.Element, off = false): MenuItem => ({
    label,
    disabled: off,
    run: () => setDialog(question),
  });

  const open = (given: GivenFiles): void => {
    const entry = entryFromFiles(given);
    addEntry(entry);
    showEntry(entry.id);
  };
  const addFromDisk = (given: GivenFiles): void => {
    for (const [path, content] of given) {
      const free = freeName(path, (each) => project.draft.value.files.has(each));
      project.write(free, content);
      project.current.value = free;
    }
  };
  const addBlank = (path: string): void => project.change({ files: new Map(files).set(path, "") }, path);
  const saveAll = async (): Promise<void> => {
    const { zipSync } = await import("fflate");
    const inside = Array.from(files, ([path, content]) => [path.replace(/^(\.*\/)+/, ""), bytesOf(content)]);
    download(`${stem}.zip`, zipSync(Object.fromEntries(inside)));
  };
  const exports = Object.entries(program?.ok ? program.exporters : {}).map(([extension, make]) => ({
    label: `Export .${extension}`,
    run() {
      try {
        download(`${stem}.${extension}`, make());
      } catch (error) {
        notify(`Cannot export it: ${messageOf(error)}`);
      }
    },
  }));

  const suggestion = freeName(`module${extensionOf(main)}`, (each) => files.has(each));
  const groups: MenuItem[][] = [
    [
      asking("New program…", <NewDialog onClose={onClose} />),
      { label: "Open…", run: () => chooseFiles(open) },
      asking("Your programs…", <ProgramsDialog project={project} onClose={onClose} />),
    ],
    [
      { label: "Save file", shortcut: "Ctrl+S", disabled, run: () => saveFile(project) },
      ...(files.size > 1 ? [{ label: "Save all as a zip", run: saveAll }] : []),
      ...(exports.length > 0 ? exports : [{ label: "Export a binary", disabled: true, run: onClose }]),
    ],
    [
      asking(
        "Add a file…",
        <NameDialog action="Add" name={suggestion} project={project} onName={addBlank} onClose={onClose} />,
        disabled,
      ),
      { label: "Add files from disk…", disabled, run: () => chooseFiles(addFromDisk) },
      asking(
        "Rename file…",
        <NameDialog
          action="Rename"
          name={name}
          project={project}
          onName={(to) => project.rename(name, to)}
          onClose={onClose}
        />,
        disabled,
      ),
      asking(
        "Remove file…",
        <ConfirmDialog action="Remove" subject={name} onConfirm={() => project.remove(name)} onClose={onClose}>
          It leaves this program, with your edits to it. Nothing on your disk is touched.
        </ConfirmDialog>,
        name === main,
      ),
    ],
    [
      { label: `${listing.value ? "Hide" : "Show"} machine code`, run: () => (listing.value = !listing.value) },
      asking(
        "Machine options…",
        <OptionsDialog project={project} machine={machine ?? ""} onClose={onClose} />,
        disabled,
      ),
      asking(
        "Revert to the original…",
        <ConfirmDialog
          action="Revert"
          subject={main}
          onConfirm={() => {
            project.revert();
            project.apply();
          }}
          onClose={onClose}
        >
          Your edits, the files that you added and your options are dropped.
        </ConfirmDialog>,
        !project.edited.value,
      ),
    ],
  ];
  return (
    <>
      <Menu label="File" groups={groups} onOpen={() => setProgram(project.build())} />
      <IconButton
        shape={LABELS}
        label="Go to label"
        disabled={disabled}
        onClick={() => setDialog(<LabelDialog project={project} onPick={onVisit} onClose={onClose} />)}
      />
      {dialog}
    </>
  );
}
