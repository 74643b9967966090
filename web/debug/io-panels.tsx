import type { JSX } from "preact";
import type { FileLine } from "../editor/editor-pane.tsx";
import { ConsolePanel } from "../machine/console-panel.tsx";
import type { LiveMachine } from "../machine/live-machine.ts";
import { Panel, type PanelProps, Scroller, useChanges } from "./parts.tsx";

const SHOWN_CHARACTERS = 12_000;
const SHOWN_PLACES = 4;

export function Console({ workspace, live }: PanelProps): JSX.Element {
  useChanges(live);
  const { emulator } = live;
  const text = transcript(live);
  return (
    <Panel
      area="console"
      title="Console"
      tools={placesIn(text, emulator.program.sources).map((place) => (
        <button
          key={`${place.file}:${place.line}`}
          type="button"
          class="dbg-link"
          onClick={() => workspace.showLine(place)}
        >
          {place.file}:{place.line}
        </button>
      ))}
    >
      <ConsolePanel text={text} waiting={emulator.status === "input"} onInput={(line) => live.type(line)} />
    </Panel>
  );
}

/** The end of what has been printed, with what was typed in its place among it, as a terminal would show it. */
function transcript({ emulator, typedAt }: LiveMachine): string {
  let text = emulator.console.slice(-SHOWN_CHARACTERS);
  const start = (emulator.machine.console?.written ?? 0) - text.length;
  for (const input of emulator.timeline.past().reverse()) {
    const at = (typedAt.get(input) ?? -1) - start;
    if (input.kind === "text" && at >= 0) text = text.slice(0, at) + input.text + text.slice(at);
  }
  return text;
}

/** The last lines of the program that some text names, as a traceback does. */
export function placesIn(text: string, sources: Readonly<Record<string, string>>): FileLine[] {
  return [...text.matchAll(/File "([^"\n]{1,200})", line (\d+)/g)]
    .filter(([, file]) => Object.hasOwn(sources, file))
    .map(([, file, line]) => ({ file, line: Number(line) }))
    .slice(-SHOWN_PLACES);
}

export function DevicesPanel({ live }: PanelProps): JSX.Element {
  const changed = useChanges(live);
  return (
    <Panel area="devices" title="Devices">
      <Scroller>
        {live.emulator.machine.devices?.().map(({ name, values }) => (
          <details key={name} open>
            <summary>{name}</summary>
            <dl class="dbg-facts">
              {Object.entries(values).map(([key, value]) => (
                <div key={key}>
                  <dt>{key}</dt>
                  <dd class={changed(`${name} ${key}`, value)} title={value}>
                    {value}
                  </dd>
                </div>
              ))}
            </dl>
          </details>
        ))}
      </Scroller>
    </Panel>
  );
}
