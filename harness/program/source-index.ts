import type { Assembly, SourceSpan } from "../../cores/backend.ts";
import { hex } from "../../cores/support/numerals.ts";

export interface SourceLine {
  file: string;
  line: number;
  text: string;
}

/** Goes between a program's addresses, its names and its lines. */
export class SourceIndex {
  private readonly assembly: Assembly;
  private readonly lines = new Map<string, string[]>();
  private sortedLabels: { address: number; name: string }[] | undefined;

  constructor(assembly: Assembly) {
    this.assembly = assembly;
  }

  /** A name in another case serves if only one symbol has it, because some dialects ignore case. */
  symbol(name: string): number | undefined {
    const { symbols } = this.assembly;
    if (Object.hasOwn(symbols, name)) return symbols[name];
    const matches = Object.keys(symbols).filter((each) => each.toLowerCase() === name.toLowerCase());
    return matches.length === 1 ? symbols[matches[0]] : undefined;
  }

  spanAt(address: number): SourceSpan | undefined {
    const span = lastAtOrBefore(this.assembly.sourceMap, address);
    return span && address < span.address + span.size ? span : undefined;
  }

  lineAt(address: number): SourceLine | undefined {
    const span = this.spanAt(address);
    return span && this.line(span.file, span.line);
  }

  line(file: string, line: number): SourceLine {
    let lines = this.lines.get(file);
    if (!lines) {
      lines = Object.hasOwn(this.assembly.sources, file) ? this.assembly.sources[file].split("\n") : [];
      this.lines.set(file, lines);
    }
    return { file, line, text: lines[line - 1] ?? "" };
  }

  labelAt(address: number): string | undefined {
    const label = lastAtOrBefore(this.labels(), address);
    return label?.address === address ? label.name : undefined;
  }

  /** "loop", "loop+8", or the bare address where it is outside the program. */
  describe(address: number): string {
    const label = lastAtOrBefore(this.labels(), address);
    if (label?.address === address) return label.name;
    return label && this.spanAt(address)
      ? `${label.name}+${address - label.address}`
      : hex(address, address > 0xffff ? 8 : 4);
  }

  private labels(): { address: number; name: string }[] {
    // Reversed, so that the first name given to an address is the one found.
    this.sortedLabels ??= this.assembly.labels
      .map((name) => ({ name, address: this.assembly.symbols[name] >>> 0 }))
      .reverse()
      .sort((a, b) => a.address - b.address);
    return this.sortedLabels;
  }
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
