import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { attempt } from "../../harness/errors.ts";
import { type FileLine, showPlace } from "../../harness/program/file-line.ts";
import { mainName } from "../../harness/program/job.ts";
import type { LiveMachine } from "../machine/live-machine.ts";
import { type ChangeMarker, useChangeMarker } from "../panels/changes.ts";
import { describeLine, type Format, formatsOffered } from "../panels/formats.ts";
import { Button } from "../ui/button.tsx";
import { notify } from "../ui/notices.tsx";
import { Select } from "../ui/select.tsx";
import type { Workspace } from "./workspace.ts";

export interface PanelProps {
  workspace: Workspace;
  live: LiveMachine;
}

interface FrameProps {
  /** Its class, and so its place in the layout. */
  area: string;
  title: string;
  /** In the place of the title. */
  heading?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ area, title, heading, tools, children }: FrameProps): JSX.Element {
  return (
    <section class={`panel dbg-panel dbg-${area}`} aria-label={title}>
      <header>
        {heading ?? <h2>{title}</h2>}
        <span class="spacer" />
        {tools}
      </header>
      {children}
    </section>
  );
}

export function Scroller({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div class="dbg-scroll" tabIndex={0}>
      {children}
    </div>
  );
}

/** Draws the component again whenever the machine has moved. */
export function useChanges(live: LiveMachine): ChangeMarker {
  return useChangeMarker(live.version.value);
}

interface PromptProps {
  label: string;
  placeholder: string;
  /** A `UsageError` is shown, and the text is left to be put right. */
  onEnter(text: string): void;
}

/** A line to type on, which Enter takes and clears. */
export function Prompt({ label, placeholder, onEnter }: PromptProps): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    const input = (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement;
    const text = input.value.trim();
    const { error } = attempt(() => text && onEnter(text));
    if (error === undefined) input.value = "";
    else notify(error);
  };
  return (
    <form class="dbg-prompt" onSubmit={submit}>
      <input
        type="text"
        aria-label={label}
        placeholder={placeholder}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
    </form>
  );
}

interface FormatProps {
  label: string;
  format: Signal<Format>;
  offersFloat: boolean;
}

export function FormatSelect({ label, format, offersFloat }: FormatProps): JSX.Element {
  const choices = formatsOffered(offersFloat).map((each) => [each, each] as const);
  return <Select label={label} value={format.value} choices={choices} onChange={(each) => (format.value = each)} />;
}

/** Where some code is, as a link to its line if it has one. */
export function CodeLink({ workspace, live, address }: PanelProps & { address: number }): JSX.Element {
  const { source } = live.emulator;
  const line = source.lineAt(address);
  if (!line) return <span class="quiet">{source.describe(address)}</span>;
  return <LineLink workspace={workspace} place={line} title={line.text.trim()} />;
}

interface LineLinkProps {
  workspace: Workspace;
  place: FileLine;
  title?: string;
  /** Default: "line 7" in the main file, and "lib.s:7" in any other. */
  text?: string;
}

export function LineLink({ workspace, place, title, text }: LineLinkProps): JSX.Element {
  return (
    <Button
      label={text ?? describeLine(place, mainName(workspace.edits.typed.value))}
      class="dbg-link"
      title={title}
      onClick={() => workspace.showLine(place)}
    />
  );
}

/** It names the file even if that is the main one, as error messages do. */
export function FileLink({ workspace, place }: Pick<LineLinkProps, "workspace" | "place">): JSX.Element {
  return <LineLink workspace={workspace} place={place} text={showPlace(place)} />;
}
