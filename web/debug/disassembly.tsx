import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Instruction } from "../../cores/architecture.ts";
import { instructionAt } from "../../harness/emulator/decode.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { numberOf } from "../../harness/emulator/expression.ts";
import { showUnits } from "../../harness/program/disassembly.ts";
import { sameLine, showPlace } from "../../harness/program/file-line.ts";
import { tintOf } from "../editor/tints.ts";
import { formatAddress } from "../panels/formats.ts";
import { Button } from "../ui/button.tsx";
import { scrollToRow } from "../ui/layout.ts";
import { type PanelProps, Prompt, useChanges } from "./parts.tsx";

const CELLS_BEFORE = 48;
const ROWS = 120;

interface DisassemblyProps extends PanelProps {
  /** Each instruction has the colour and the number of its source line. */
  besideSource: boolean;
  /** Each new object shows that address, until the machine moves. */
  picked?: { address: number };
}

/** The code around the program counter, as the CPU sees it. */
export function Disassembly({ workspace, live, besideSource, picked }: DisassemblyProps): JSX.Element {
  useChanges(live);
  const { emulator } = live;
  const { cpu, source } = emulator;
  const list = useRef<HTMLDivElement>(null);
  const [visit, setVisit] = useState<{ address: number; version: number } | undefined>(undefined);
  const shown = useRef({ start: -1, focus: cpu.pc });
  const visiting = visit?.version === live.version.value;
  const following = !live.blurred;
  if (visiting || following) shown.current.focus = visiting ? visit.address : (emulator.fault?.address ?? cpu.pc);
  const { focus } = shown.current;

  // The listing stays put for as long as it holds the instruction, so that stepping does not make it jump.
  let rows = shown.current.start < 0 ? [] : listFrom(emulator, shown.current.start);
  if (!rows.slice(0, -4).some(({ address }) => address === focus)) {
    shown.current.start = startBefore(emulator, focus);
    rows = listFrom(emulator, shown.current.start);
  }
  useLayoutEffect(() => scrollToRow(list.current, "[data-focus]"), [focus, shown.current.start]);

  const marked = new Set(workspace.breakpoints.value.map((each) => "address" in each && each.address));
  const goTo = (address: number): void => setVisit({ address, version: live.version.value });
  useLayoutEffect(() => picked && goTo(picked.address), [picked]);
  const inFocus = source.spanAt(focus);
  return (
    <div class="dbg-disassembly">
      <div ref={list} class="dbg-scroll">
        {rows.map(({ address, size, text, target }) => {
          const [label, span] = [source.labelAt(address), besideSource ? source.spanAt(address) : undefined];
          const classes = [
            "dbg-listed",
            following && address === cpu.pc && "current",
            span && tintOf(span.line),
            span && inFocus && sameLine(span, inFocus) && "picked",
          ];
          return (
            <Fragment key={address}>
              {besideSource && label && <div class="dbg-routine code-label">{label}:</div>}
              <div class={classes.filter(Boolean).join(" ")} data-focus={address === focus ? "" : undefined}>
                <button
                  type="button"
                  class="dbg-mark"
                  aria-label={`Breakpoint at ${formatAddress(address, emulator)}`}
                  aria-pressed={marked.has(address)}
                  tabIndex={address === focus ? 0 : -1}
                  onClick={() => workspace.toggleBreakpoint({ address })}
                />
                <span class="quiet">{formatAddress(address, emulator)}</span>
                <span class="quiet dbg-units">{showUnits(emulator.read(address, size), cpu.architecture, true)}</span>
                {target === undefined ? (
                  <span>{text}</span>
                ) : (
                  <Button label={text} class="dbg-link" tabIndex={-1} onClick={() => goTo(target)} />
                )}
                <span class="quiet dbg-label" title={span && showPlace(span)}>
                  {besideSource ? span?.line : label}
                </span>
              </div>
            </Fragment>
          );
        })}
      </div>
      <Prompt
        label="Disassemble at"
        placeholder="Disassemble at a label or address"
        onEnter={(text) => goTo(emulator.addressOf(numberOf(text, emulator)))}
      />
    </div>
  );
}

function listFrom(emulator: Emulator, start: number): Instruction[] {
  const rows: Instruction[] = [];
  for (
    let at = start;
    rows.length < ROWS && at < 2 ** emulator.cpu.architecture.addressBits;
    at += rows[rows.length - 1].size
  )
    rows.push(instructionAt(emulator, at));
  return rows;
}

/** Instructions differ in length, so this tries starts until one leads to `address`. */
function startBefore(emulator: Emulator, address: number): number {
  const units = emulator.cpu.architecture.cellUnits;
  for (let start = Math.max(address % units, address - CELLS_BEFORE * units); ; start += units) {
    let at = start;
    while (at < address) at += instructionAt(emulator, at).size;
    if (at === address) return start;
  }
}
