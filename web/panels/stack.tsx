import type { JSX } from "preact";
import { signed, unsigned } from "../../cores/support/numerals.ts";
import { readNumber } from "../../harness/emulator/expression.ts";
import { useChangeMarker } from "./changes.ts";
import { type Format, formatAddress, formatDecimal, formatValue } from "./formats.ts";
import { Item, type ReadoutProps } from "./readout.tsx";

const LISTED_WORDS = 24;
const DRAWN_WORDS = 9;

interface Props extends ReadoutProps {
  format?: Format;
  /**
   * Where the stack pointer began. With it, the stack is drawn as in a textbook: high addresses are at the top, and it
   * grows down over the free words. Without it, the words are listed from the stack pointer on.
   */
  base?: number;
  onPick?(address: number, anchor: DOMRect): void;
}

export function Stack({ emulator, version, format = "hex", base, onPick }: Props): JSX.Element {
  const changed = useChangeMarker(version);
  const { cpu, source } = emulator;
  const { convention, wordUnits, unitBits, addressBits } = cpu.architecture;
  const bits = wordUnits * unitBits;
  const pointer = cpu.register(convention.stackPointer);
  const drawn = base !== undefined;
  // A stack that begins at the end of memory is empty while its pointer is 0.
  const units = drawn ? signed(base - pointer, addressBits) : unsigned(-pointer, addressBits);
  const depth = Math.max(0, Math.floor(units / wordUnits));
  const used = Math.min(depth, drawn ? DRAWN_WORDS : LISTED_WORDS);
  const returns = new Set(cpu.calls.frames().map(({ returnTo }) => returnTo));

  const show = (row: number): JSX.Element => {
    const offset = (drawn ? used - 1 - row : row) * wordUnits;
    const address = unsigned(pointer + offset, addressBits);
    const value = readNumber(emulator, address, wordUnits);
    const kind = offset < 0 ? "free" : returns.has(value) ? "return" : "data";
    const meanings = drawn
      ? { free: "free", return: `return to ${source.describe(value)}`, data: formatDecimal(value, bits) }
      : { free: "", return: source.describe(value), data: "" };
    return (
      <Item
        key={row}
        class={`readout-word ${kind}`}
        title={source.describe(address)}
        onPick={onPick && ((anchor) => onPick(address, anchor))}
      >
        {drawn && <b>{offset === 0 && "SP →"}</b>}
        <span class="quiet">{drawn ? formatAddress(address, emulator) : `+${offset}`}</span>
        <span class={changed(address, value) ?? (value === 0 ? "zero" : undefined)}>
          {formatValue(value, bits, format)}
        </span>
        <span title={meanings[kind] || undefined}>{meanings[kind]}</span>
      </Item>
    );
  };
  return (
    <div class={`readout${drawn ? " explained" : ""}`}>
      {drawn && <h4>Stack{depth > used && `: the last ${used} of ${depth} words`}</h4>}
      {!drawn && used === 0 && <p class="quiet">Empty</p>}
      {Array.from({ length: drawn ? DRAWN_WORDS : used }, (_, row) => show(row))}
    </div>
  );
}
