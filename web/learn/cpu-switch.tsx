import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { backendOf } from "../../harness/program/machines.ts";
import { linkTo } from "../shell/route.ts";
import { shelves } from "../storage.ts";
import { Button } from "../ui/button.tsx";
import { type Listing, openAtOnce } from "./library.ts";

/** A machine's title without the simulators in brackets. */
const cpuOf = (machine: string): string => backendOf(machine).title.replace(/ \(.*/, "");

/** Chooses the CPU for this lesson, and for all others that have a version for it. */
export function CpuSwitch({ first, shown }: { first: Listing; shown: Listing }): JSX.Element {
  const versions = useMemo(() => {
    const [own] = openAtOnce(first).parts.flatMap(({ machine }) => machine?.spec.job.machine ?? []);
    return [[own, first] as const, ...first.versions];
  }, [first]);
  const choose = (machine: string, { name }: Listing): void => {
    shelves.lessonMachine.write("", machine);
    location.hash = linkTo("learn", { lesson: name });
  };
  return (
    <fieldset class="cpu-switch" aria-label="The lesson's CPU">
      <span class="quiet">Take this lesson in</span>
      {versions.map(([machine, version]) => (
        <Button
          key={machine}
          label={cpuOf(machine)}
          aria-pressed={version === shown}
          onClick={() => choose(machine, version)}
        />
      ))}
    </fieldset>
  );
}
