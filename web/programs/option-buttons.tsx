import type { JSX } from "preact";
import { advisedOptions } from "../../harness/program/advice.ts";
import { Button } from "../ui/button.tsx";
import { chooseFiles } from "../ui/files.ts";
import { editsOf } from "./bench.ts";
import type { Entry } from "./entry.ts";
import { openFiles } from "./given-files.ts";
import { loadTheRest } from "./later.ts";

/** A button for each option that `text`, a note, an error or a fault, tells the user to set. */
export function OptionButtons({ entry, text }: { entry: Entry; text: string }): JSX.Element {
  const edits = editsOf(entry);
  const set = async (option: string, value: unknown): Promise<void> => {
    if (value === undefined) {
      chooseFiles((files) => openFiles(files, entry));
      return;
    }
    await loadTheRest();
    edits.change({ options: { ...edits.typed.peek().options, [option]: value } });
    edits.apply();
  };
  return (
    <>
      {(entry.spec ? advisedOptions(entry.spec.job, text) : []).map(({ option, value }) => (
        <Button
          key={option}
          label={value === undefined ? `Choose a .${option} file…` : `Set ${option} to ${value}`}
          class="option-button"
          onClick={() => set(option, value)}
        />
      ))}
    </>
  );
}
