import type { JSX } from "preact";
import { explainLastingBlank } from "../../harness/emulator/blank-screen.ts";
import { advisedOptions } from "../../harness/program/advice.ts";
import { FailureView } from "../panels/mismatch.tsx";
import { OptionButtons } from "../programs/option-buttons.tsx";
import { notePlace } from "../shell/route.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import { CodeLink, FileLink, type PanelProps, useChanges } from "./parts.tsx";
import { CallList } from "./stack-panel.tsx";
import type { Workspace } from "./workspace.ts";

export function FaultBanner(props: PanelProps): JSX.Element | null {
  const { workspace, live } = props;
  useChanges(live);
  const { fault, machine } = live.emulator;
  if (!fault) return null;
  const { file, line, message, hint } = fault;
  return (
    <div class="dbg-banner wrong" role="alert">
      <p>
        {file !== undefined && line !== undefined && <FileLink workspace={workspace} place={{ file, line }} />}{" "}
        <b>
          <Prose text={message} />
        </b>
      </p>
      {hint && (
        <p>
          Hint: <Prose text={hint} />
        </p>
      )}
      {!!machine.cpu?.calls.depth && <CallList {...props} />}
    </div>
  );
}

/** Something that the hardware put up with, but that the program's author would want to know about. */
export function WarningBanner(props: PanelProps): JSX.Element | null {
  const { warning } = props.live;
  if (!warning.value) return null;
  const { message, address } = warning.value;
  return (
    <section class="dbg-banner" aria-label="Warning">
      <header>
        <p class="spacer">
          {address !== undefined && <CodeLink {...props} address={address} />} <Prose text={message} />
        </p>
        <IconButton shape="close" label="Dismiss the warning" onClick={() => (warning.value = undefined)} />
      </header>
    </section>
  );
}

export function BlankScreenBanner({ workspace, live }: PanelProps): JSX.Element | null {
  useChanges(live);
  const explanation = !live.emulator.fault && explainLastingBlank(live.emulator, live.ended);
  if (!explanation) return null;
  return (
    <section class="dbg-banner" aria-label="Blank screen">
      <p class="dbg-clues">
        <Prose text={explanation} />
      </p>
      <OptionButtons entry={workspace.entry.value} text={explanation} />
    </section>
  );
}

/** Buttons for the options that an error, a fault or a note tells the user to set. */
export function AdviceBanner({ workspace: { entry, live } }: { workspace: Workspace }): JSX.Element | null {
  live.version.value;
  const { program, fault } = live.ready ? live.emulator : {};
  const job = entry.value.spec?.job;
  const isAdvice = (text?: string): text is string => !!job && !!text && advisedOptions(job, text).length > 0;
  const notes = program?.notes.filter(isAdvice) ?? [];
  const advice = [...notes, fault?.hint, live.error.value].filter(isAdvice);
  if (advice.length === 0) return null;
  return (
    <section class="dbg-banner" aria-label="Advice">
      <header>
        <p class="spacer">
          <Prose text={notes.join(" ") || "An option may help."} />
        </p>
        <OptionButtons entry={entry.value} text={advice.join("\n")} />
      </header>
    </section>
  );
}

export function ScenarioBanner({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const scenario = workspace.scenario.value;
  if (!scenario) return null;
  const { name, result, cycle = 0, calledAt } = scenario;
  const goTo = (moment: number) => () => workspace.readyMachine?.travel((moves) => moves.seek(moment));
  const failure = result?.failure;
  const leave = (): void => {
    workspace.scenario.value = undefined;
    notePlace({ scenario: "", cycle: "" });
  };
  return (
    <section class={`dbg-banner ${failure ? "wrong" : result ? "right" : ""}`} aria-label="Scenario">
      <header>
        <Icon shape={result?.passed ? "tick" : "debug"} />
        <p class="spacer" role="status">
          <b>{name}</b>{" "}
          {failure
            ? "fails"
            : result
              ? "passes"
              : workspace.live.state.value === "failed"
                ? "cannot run"
                : "is running…"}
        </p>
        {calledAt !== undefined && (
          <Button label="Go to the call" title="The first instruction of the procedure" onClick={goTo(calledAt)} />
        )}
        {failure && <Button label="Go to the failure" onClick={goTo(cycle)} />}
        <IconButton shape="close" label="Leave the scenario" onClick={leave} />
      </header>
      {failure && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        <div class="dbg-failure" tabIndex={0}>
          <FailureView failure={failure}>
            {failure.guest.map((place) => (
              <span key={place} class="dbg-blamed">
                {place.role} <FileLink workspace={workspace} place={place} />
              </span>
            ))}
          </FailureView>
        </div>
      )}
    </section>
  );
}
