import type { Assembly, SourceSpan } from "../../cores/backend.ts";
import type { AddressRange, CompiledFunction } from "../../cores/debug-info.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import { hex } from "../../cores/support/numerals.ts";
import type { FileLine } from "./file-line.ts";

export interface SourceLine extends FileLine {
  text: string;
}

interface Label {
  address: number;
  name: string;
  bank?: number;
}

/** Goes between a program's addresses, its names and its lines. An address means the bank that is there now. */
export class SourceIndex {
  private readonly assembly: Assembly;
  private readonly lines = new Map<string, string[]>();
  private readonly bankAt: (address: number) => number | undefined;
  /** What can be seen with each bank in place, in address order. */
  private readonly spansByBank = new Map<number, readonly SourceSpan[]>();
  private readonly labelsByBank = new Map<number | undefined, readonly Label[]>();

  constructor(assembly: Assembly, bankAt: (address: number) => number | undefined = () => undefined) {
    this.assembly = assembly;
    this.bankAt = bankAt;
  }

  symbol(name: string): number | undefined {
    const spelt = this.spelling(name);
    return spelt === undefined ? undefined : this.assembly.symbols[spelt];
  }

  /** The bank that a label lies in, if it has one. */
  bankOf(name: string): number | undefined {
    const { labelBanks } = this.assembly;
    const spelt = labelBanks && this.spelling(name);
    return labelBanks && spelt !== undefined && Object.hasOwn(labelBanks, spelt) ? labelBanks[spelt] : undefined;
  }

  spanAt(address: number, bank = this.bankAt(address)): SourceSpan | undefined {
    const span = lastAtOrBefore(this.spans(bank), address);
    return span && address < span.address + span.size ? span : undefined;
  }

  /** Only a compiled program has them. */
  functionAt(address: number): CompiledFunction | undefined {
    return rangeAt(this.assembly.debugInfo?.functions ?? [], address);
  }

  /** Where a line's code is stopped at: after the prologue if it is in one, since the variables are not in place before. */
  pastPrologue(address: number): number {
    return Math.max(address, this.functionAt(address)?.body ?? 0);
  }

  lineAt(address: number): SourceLine | undefined {
    const span = this.spanAt(address);
    return span && this.line(span.file, span.line);
  }

  line(file: string, line: number): SourceLine {
    const { sources } = this.assembly;
    const lines = getOrAdd(this.lines, file, () => (Object.hasOwn(sources, file) ? sources[file].split("\n") : []));
    return { file, line, text: lines[line - 1] ?? "" };
  }

  labelAt(address: number, bank = this.bankAt(address)): string | undefined {
    const label = lastAtOrBefore(this.labels(bank), address);
    return label?.address === address ? label.name : undefined;
  }

  /** "loop", "loop+8", or the bare address where it is outside the program. */
  describe(address: number, bank = this.bankAt(address)): string {
    const label = lastAtOrBefore(this.labels(bank), address);
    if (label?.address === address) return label.name;
    return label && (this.spanAt(address, bank) || this.functionAt(address))
      ? `${label.name}+${address - label.address}`
      : hex(address, address > 0xffff ? 8 : 4);
  }

  /** A name in another case serves if only one symbol has it, because some dialects ignore case. */
  private spelling(name: string): string | undefined {
    const { symbols } = this.assembly;
    if (Object.hasOwn(symbols, name)) return name;
    const matches = Object.keys(symbols).filter((each) => each.toLowerCase() === name.toLowerCase());
    return matches.length === 1 ? matches[0] : undefined;
  }

  private spans(bank: number | undefined): readonly SourceSpan[] {
    const { sourceMap } = this.assembly;
    if (bank === undefined) return sourceMap;
    return getOrAdd(this.spansByBank, bank, () => sourceMap.filter((span) => isInBank(span, bank)));
  }

  private labels(bank: number | undefined): readonly Label[] {
    const { labels, symbols } = this.assembly;
    // Reversed, so that the first name given to an address is the one found.
    return getOrAdd(this.labelsByBank, bank, () =>
      labels
        .map((name) => ({ name, address: symbols[name] >>> 0, bank: this.bankOf(name) }))
        .filter((label) => isInBank(label, bank))
        .reverse()
        .sort((a, b) => a.address - b.address),
    );
  }
}

/** What has no bank is in all of them, and asking for no bank finds everything. */
export function isInBank(item: { bank?: number }, bank: number | undefined): boolean {
  return item.bank === undefined || bank === undefined || item.bank === bank;
}

/** `sorted` is in address order, with no overlaps. */
export function rangeAt<Item extends AddressRange>(sorted: readonly Item[], address: number): Item | undefined {
  const item = lastAtOrBefore(sorted, address);
  return item && address < item.end ? item : undefined;
}

function lastAtOrBefore<Item extends { address: number }>(sorted: readonly Item[], address: number): Item | undefined {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle].address <= address) low = middle + 1;
    else high = middle;
  }
  return sorted[low - 1];
}

/** The program's own bytes, leaving out gaps between its parts. */
export function sizeInBytes({ segments, sourceMap }: Assembly): number {
  const unitBytes = segments[0]?.data.BYTES_PER_ELEMENT ?? 1;
  const sizes = sourceMap.length > 0 ? sourceMap.map(({ size }) => size) : segments.map(({ data }) => data.length);
  return sizes.reduce((total, size) => total + size, 0) * unitBytes;
}
