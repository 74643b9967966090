import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { WiringPicture } from "../panels/wiring.tsx";
import { onTick } from "./clock.ts";
import type { LiveMachine } from "./live-machine.ts";

/** The wiring of a machine that has any, kept up to date as it runs. */
export function LiveWiring({ live, open }: { live: LiveMachine; open: boolean }): JSX.Element | null {
  const { machine } = live.emulator;
  const [, setShown] = useState("");
  useEffect(
    () => machine.describeWiring && onTick(() => setShown(JSON.stringify(machine.describeWiring?.()))),
    [machine],
  );
  if (!machine.describeWiring) return null;
  return (
    <details open={open}>
      <summary>Wiring</summary>
      <WiringPicture wiring={machine.describeWiring()} description={machine.description} />
    </details>
  );
}
