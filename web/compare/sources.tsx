import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { RegisterInfo } from "../../cores/architecture.ts";
import type { Comparison } from "../../harness/compare/comparison.ts";
import { showCount } from "../../harness/compare/figures.ts";
import { type Position, Stepper, type Stride } from "../../harness/compare/stepper.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { registersInUse } from "../../harness/emulator/registers-in-use.ts";
import { Registers } from "../panels/registers.tsx";
import { openInDebug } from "../programs/open-job.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Facts } from "../ui/facts.tsx";
import { useWork } from "../ui/use-work.ts";
import { ContenderName, tintOf } from "./contender.tsx";
import { Listing } from "./listing.tsx";
import { readStrides, usePlace, writeStrides } from "./place.ts";

const BACK = { path: "M10 3L5 8l5 5" };

/** The sources side by side, stepping together. */
export function Sources({ comparison }: { comparison: Comparison }): JSX.Element {
  const [place, setPlace] = usePlace("steps");
  const strides = useMemo(() => readStrides(place), [place]);
  const setStrides = (change: (before: Stride[]) => Stride[]): void =>
    setPlace((text) => writeStrides(change(readStrides(text))));
  const [stepper] = useState(() => new Stepper(comparison));
  const { value: positions = [], error } = useWork((signal) => stepper.goTo(strides, signal), strides);
  const ended = positions.every((each) => each.ended);
  const hasMarks = comparison.contenders.some(({ marks }) => marks.size > 0);
  const button = (stride: Stride, label: string, primary = false): JSX.Element => (
    <Button
      label={label}
      class={primary ? "primary" : ""}
      aria-disabled={ended}
      onClick={() => ended || setStrides((before) => [...before, stride])}
    />
  );
  return (
    <section class="panel compare-sources">
      <div class="toolbar">
        <h3>Step through them together</h3>
        <p class="quiet spacer">{hasMarks && "A dot is a mark: the same point of the work in each program."}</p>
        <div class="compare-transport buttons">
          {hasMarks && button("mark", "Next mark", true)}
          {button("instruction", "One instruction", !hasMarks)}
          {!comparison.moves && button("end", "To the end")}
          <IconButton shape={BACK} label="Step back" onClick={() => setStrides((before) => before.slice(0, -1))} />
          <IconButton shape="reset" label="Back to the start" onClick={() => setStrides(() => [])} />
        </div>
      </div>
      {error !== undefined && <pre class="problem">{error}</pre>}
      <div class="compare-columns">
        {positions.map((position, index) => (
          <Column key={position.run.contender.name} position={position} index={index} />
        ))}
      </div>
    </section>
  );
}

/** A source seldom names the program counter, the stack pointer or the flags, but it uses them. */
function registersToShow(emulator: Emulator): RegisterInfo[] {
  const { registers, convention, programCounter } = emulator.cpu.architecture;
  const withFlags = registers.filter(({ flags, group }) => flags && group === registers[0].group);
  return registersInUse(emulator, [programCounter, convention.stackPointer, ...withFlags.map(({ name }) => name)]);
}

function Column({ position, index }: { position: Position; index: number }): JSX.Element {
  const { run, mark, ended, instructions, stride } = position;
  const { emulator, contender } = run;
  const registers = useMemo(() => registersToShow(emulator), [emulator]);
  const place = mark
    ? `${mark.name}${mark.visit > 1 ? ` ×${showCount(mark.visit)}` : ""}`
    : ended
      ? "ended"
      : instructions === 0
        ? "start"
        : emulator.source.describe(emulator.cpu.pc);
  const total = (of: "instructions" | "cycles"): JSX.Element => (
    <>
      {showCount(position[of])} <span class="quiet">+{showCount(stride[of])}</span>
    </>
  );
  return (
    <div class="compare-source" style={tintOf(index)}>
      <div class="toolbar">
        <ContenderName index={index}>{contender.name}</ContenderName>
        <span class="spacer compare-place clipped">{place}</span>
        <IconButton
          shape="debug"
          label={`Open ${contender.name} in Debug, at this point`}
          onClick={() => openInDebug(emulator.job, emulator.cycles, emulator.timeline.inputs)}
        />
      </div>
      <Listing position={position} />
      <code class="compare-next clipped" title="What the next instruction will do">
        {ended ? "" : emulator.cpu.explain()}
      </code>
      <Facts
        class="compare-counts"
        facts={[
          ["Instructions", total("instructions")],
          ["Cycles", total("cycles")],
        ]}
      />
      <Registers emulator={emulator} version={instructions} registers={registers} />
    </div>
  );
}
