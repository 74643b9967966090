import type { JSX } from "preact";
import { type FileLine, showPlace } from "../../harness/program/file-line.ts";
import { ConsolePanel } from "../machine/console-panel.tsx";
import { LiveTape } from "../machine/live-parts.tsx";
import { LiveWiring } from "../machine/live-wiring.tsx";
import { type Fact, Facts } from "../ui/facts.tsx";
import { FileLink, Panel, type PanelProps, Scroller, useChanges } from "./parts.tsx";

const SEARCHED_CHARACTERS = 12_000;
const SHOWN_PLACES = 4;

export function Console({ workspace, live }: PanelProps): JSX.Element {
  useChanges(live);
  const { emulator } = live;
  const text = emulator.console.slice(-SEARCHED_CHARACTERS);
  return (
    <Panel
      area="console"
      title="Console"
      tools={placesIn(text, emulator.program.sources).map((place) => (
        <FileLink key={showPlace(place)} workspace={workspace} place={place} />
      ))}
    >
      <ConsolePanel live={live} />
    </Panel>
  );
}

/** The last lines of the program that some text names, as a traceback does. */
function placesIn(text: string, sources: Readonly<Record<string, string>>): FileLine[] {
  return [...text.matchAll(/File "([^"\n]{1,200})", line (\d+)/g)]
    .filter(([, file]) => Object.hasOwn(sources, file))
    .map(([, file, line]) => ({ file, line: Number(line) }))
    .slice(-SHOWN_PLACES);
}

export function DevicesPanel({ live }: PanelProps): JSX.Element {
  const changed = useChanges(live);
  const factsOf = (device: string, values: Record<string, string>): Fact[] =>
    Object.entries(values).map(([name, value]) => [
      name,
      value,
      { class: changed(`${device} ${name}`, value), title: value },
    ]);
  return (
    <Panel area="devices" title="Devices">
      <Scroller>
        <LiveTape live={live} />
        <LiveWiring live={live} open />
        {live.emulator.machine.devices?.().map(({ name, values }) => (
          <details key={name} open>
            <summary>{name}</summary>
            <Facts class="dbg-facts" facts={factsOf(name, values)} />
          </details>
        ))}
      </Scroller>
    </Panel>
  );
}
