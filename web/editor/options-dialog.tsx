import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { OptionInfo } from "../../cores/options.ts";
import { hex } from "../../cores/support/numerals.ts";
import { messageOf } from "../../harness/errors.ts";
import { checkedOptions, type Job } from "../../harness/program/job.ts";
import { backendOf } from "../../harness/program/machines.ts";
import type { Edits } from "../programs/edits.ts";
import { Prose } from "../ui/prose.tsx";
import { FormDialog } from "./file-dialogs.tsx";

interface OptionsProps {
  edits: Edits;
  machine: string;
  onClose(): void;
}

export function OptionsDialog({ edits, machine, onClose }: OptionsProps): JSX.Element {
  const { title, options: table } = backendOf(machine);
  const [typed, setTyped] = useState<Readonly<Record<string, string>>>({});
  const given = Object.entries({ ...edits.typed.value.options, ...typed }).filter(([, value]) => value !== "");
  let options: Job["options"] = {};
  let problem: string | undefined;
  try {
    const checked = checkedOptions(machine, Object.fromEntries(given));
    options = Object.fromEntries(given.map(([name, value]) => [name, name in typed ? checked[name] : value]));
  } catch (error) {
    problem = messageOf(error);
  }
  const apply = (): void => {
    edits.change({ options });
    edits.apply();
  };
  return (
    <FormDialog title={`Options of the ${title}`} action="Apply" problem={problem} onSubmit={apply} onClose={onClose}>
      <div class="editor-options">
        {Object.keys(table).length === 0 && <p class="quiet">This machine has no options.</p>}
        {Object.entries(table).map(([name, info]) => (
          <OptionField
            key={name}
            name={name}
            info={info}
            value={typed[name] ?? shown(info, edits.typed.value.options[name])}
            onInput={(value) => setTyped({ ...typed, [name]: value })}
          />
        ))}
      </div>
    </FormDialog>
  );
}

/** A number whose range is all that some bits can hold is an address. */
function shown(info: OptionInfo, value: unknown): string {
  const address = info.type === "integer" && (info.max === 0xffff || info.max === 0xffffffff);
  return address && typeof value === "number" ? hex(value) : String(value ?? "");
}

interface FieldProps {
  name: string;
  info: OptionInfo;
  /** Empty leaves the option out. */
  value: string;
  onInput(value: string): void;
}

function OptionField({ name, info, value, onInput }: FieldProps): JSX.Element {
  const choices = info.type === "choice" ? info.choices : info.type === "boolean" ? ["true", "false"] : undefined;
  const unset = info.default === undefined ? "not set" : `default: ${shown(info, info.default)}`;
  const id = `editor-option-${name}`;
  return (
    <div>
      <p>
        <label for={id}>{name}</label>
        <span class="quiet">
          <Prose text={info.help} />
        </span>
      </p>
      {choices ? (
        <select id={id} value={value} onChange={(event) => onInput(event.currentTarget.value)}>
          <option value="">{unset}</option>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          id={id}
          type="text"
          placeholder={unset}
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </div>
  );
}
