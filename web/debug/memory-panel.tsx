import type { JSX } from "preact";
import { numberOf } from "../../harness/emulator/expression.ts";
import { Button } from "../ui/button.tsx";
import type { Instrument, Instruments } from "./instruments.ts";
import { MapView } from "./map-view.tsx";
import { MemoryView } from "./memory-view.tsx";
import { FormatSelect, Panel, type PanelProps, Prompt } from "./parts.tsx";
import { ProfileView } from "./profile-view.tsx";

const TITLES: Readonly<Record<Instrument, string>> = {
  memory: "Memory",
  map: "Map",
  profile: "Profile",
  pipeline: "Pipeline",
  cache: "Cache",
};

export function InstrumentTabs({
  instruments,
  offered,
}: {
  instruments: Instruments;
  offered: Instrument[];
}): JSX.Element {
  return (
    <div class="dbg-tabs">
      {offered.map((name) => (
        <Button
          key={name}
          label={TITLES[name]}
          aria-pressed={name === instruments.chosen.value}
          onClick={() => instruments.choose(name)}
        />
      ))}
    </div>
  );
}

/** Memory as numbers, as a map of what is used, or as a profile of what runs. */
export function MemoryPanel(props: PanelProps): JSX.Element {
  const { workspace, live } = props;
  const { emulator } = live;
  const { regions, cellUnits, unitBits, convention } = emulator.cpu.architecture;
  const instrument = workspace.instruments.chosen.value;
  const format = workspace.memoryFormat;
  const goTo = (expression: string): void => workspace.showMemory(emulator.addressOf(numberOf(expression, emulator)));
  return (
    <Panel
      area="memory"
      title={TITLES[instrument]}
      heading={<InstrumentTabs instruments={workspace.instruments} offered={["memory", "map", "profile"]} />}
      tools={
        instrument === "memory" && (
          <FormatSelect label="Format of memory" format={format} offersFloat={cellUnits * unitBits === 32} />
        )
      }
    >
      {instrument === "map" && <MapView {...props} />}
      {instrument === "profile" && <ProfileView {...props} />}
      {instrument === "memory" && (
        <>
          <MemoryView {...props} format={format.value} />
          <footer>
            <Prompt label="Go to address" placeholder="Label, address or register" onEnter={goTo} />
            <select
              aria-label="Go to a region"
              onChange={({ currentTarget }) => {
                goTo(currentTarget.value);
                currentTarget.value = "";
              }}
            >
              <option value="" hidden>
                Region
              </option>
              {regions.map(({ name, start }) => (
                <option key={name} value={name.toLowerCase() === "stack" ? `$${convention.stackPointer}` : start}>
                  {name}
                </option>
              ))}
            </select>
          </footer>
        </>
      )}
    </Panel>
  );
}
