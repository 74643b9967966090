import type { Pass } from "../../asm/assemble.ts";
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { addressValue, type Value } from "../../asm/expression.ts";
import type { Range } from "../../cpu.ts";
import { hex } from "../../support/numerals.ts";
import { contains } from "../memory-map.ts";
import type { AssemblerSettings } from "./settings.ts";
import type { Syntax } from "./syntax.ts";

export type SectionName = ".text" | ".data" | ".ktext" | ".kdata" | ".bss" | ".extern";

interface Section {
  address: number;
  /** The labels of `address` itself. Alignment takes them along. */
  labels: Value[];
}

/** Where the next instruction or datum goes, and whether there is memory there. */
export class Sections {
  inData = false;
  autoAlign: boolean;
  /** What an instruction's address is a multiple of. */
  codeBoundary = 4;
  private current: Section;
  private readonly sections: Record<SectionName, Section>;
  private readonly textRanges: readonly Range[];
  private readonly dataRanges: readonly Range[];
  /** How far each range has been filled. Reserved space is emitted only past that, so that it wipes nothing. */
  private readonly filled = new Map<Range, number>();
  /** For each half word from the start of the text. An array is much quicker to fill than a map. */
  private readonly textOwners: Place[] = [];
  private readonly pass: Pass;
  private readonly syntax: Syntax;

  constructor(pass: Pass, { layout, bssBase }: AssemblerSettings, syntax: Syntax) {
    const startingAt = (address: number): Section => ({ address, labels: [] });
    this.pass = pass;
    this.syntax = syntax;
    this.autoAlign = syntax.alignsData;
    const data = startingAt(layout.dataBase);
    this.sections = {
      ".text": startingAt(layout.text.start),
      ".data": data,
      ".bss": bssBase === undefined ? data : startingAt(bssBase),
      ".extern": startingAt(layout.externBase),
      ".ktext": startingAt(layout.kernelText.start),
      ".kdata": startingAt(layout.kernelData.start),
    };
    this.current = this.sections[".text"];
    this.textRanges = [layout.text, layout.kernelText];
    this.dataRanges = [layout.data, layout.kernelData, layout.stack, layout.devices];
  }

  get address(): number {
    return this.current.address;
  }

  select(name: SectionName, address?: number): void {
    this.current = this.sections[name];
    this.inData = name !== ".text" && name !== ".ktext";
    if (this.inData) this.autoAlign = this.syntax.alignsData;
    if (address !== undefined) this.moveTo(address >>> 0);
  }

  /** Runs `action` in another section, and comes back. */
  within(name: SectionName, action: () => void): void {
    const { current, inData, autoAlign } = this;
    this.select(name);
    try {
      action();
    } finally {
      Object.assign(this, { current, inData, autoAlign });
    }
  }

  withoutAlignment(action: () => void): void {
    const { autoAlign } = this;
    this.autoAlign = false;
    try {
      action();
    } finally {
      this.autoAlign = autoAlign;
    }
  }

  /** Each file begins in `.text`, where the one before left off. */
  beginFile(): void {
    for (const section of Object.values(this.sections)) section.labels = [];
    this.select(".text");
  }

  /** The value of a label that stands here. */
  label(): Value {
    const value = addressValue(this.address);
    this.current.labels.push(value);
    return value;
  }

  align(size: number, place: Place): void {
    // MARS takes the remainder of a signed address, so in kernel data it skips one boundary more.
    const remainder = (this.address | 0) % size;
    if (remainder === 0) return;
    const labels = this.syntax.movesOneLabel ? this.current.labels.slice(-1) : this.current.labels;
    // Each move is work, and a source could ask for the same labels to be moved again and again.
    this.pass.sources.charge(labels.length, place);
    this.reserve(size - remainder, place);
    for (const label of labels) label.number = this.address;
    this.current.labels = labels;
  }

  /** Moves on to a multiple of `size` and leaves labels where they are. A run goes through such a gap in the text. */
  pad(size: number, place: Place): void {
    const gap = (size - (this.address % size)) % size;
    if (gap === 0) return;
    this.reserve(this.inData ? gap : gap % 4, place);
    if (this.inData || gap < 4) return;
    const bytes = this.allocate(gap - (gap % 4), place, "code");
    for (let at = 0; at < bytes.length; at += 4) putInteger(bytes, at, 4, this.syntax.nop);
  }

  /** Like MARS, this goes past the end of memory without complaint, so long as nothing is stored there. */
  reserve(size: number, place: Place): void {
    const { address } = this;
    const range = this.rangeHere();
    const start = Math.max(address, (range && this.filled.get(range)) ?? 0);
    const end = Math.min(address + size, range?.end ?? 0);
    if (range && end > start) {
      this.pass.emit(start, new Uint8Array(end - start), this.inData ? "data" : "code", place);
      this.filled.set(range, end);
    }
    if (range && address + size > range.end) {
      this.pass.diagnostics.warn(place, `this space runs past the end of memory at ${hex(range.end - 1, 8)}`);
    }
    this.moveTo((address + size) >>> 0);
  }

  /** Claims memory, for the caller to fill now or when the labels are known. */
  allocate(size: number, place: Place, kind: "code" | "data"): Uint8Array {
    const address = this.claim(size, place, kind);
    const bytes = new Uint8Array(size);
    this.pass.emit(address, bytes, kind, place);
    return bytes;
  }

  /** Moves past `size` bytes, and returns the address of the first. */
  claim(size: number, place: Place, kind: "code" | "data"): number {
    const { address } = this;
    const range = this.rangeHere();
    if (!range || address + size > range.end) throw this.noMemory(range ? range.end : address, place);
    if (!this.inData) this.claimText(size, place, kind);
    this.filled.set(range, Math.max(address + size, this.filled.get(range) ?? 0));
    this.moveTo(address + size);
    return address;
  }

  private moveTo(address: number): void {
    if (address !== this.address && this.current.labels.length > 0) this.current.labels = [];
    this.current.address = address;
  }

  private rangeHere(): Range | undefined {
    return (this.inData ? this.dataRanges : this.textRanges).find((range) => contains(range, this.address));
  }

  private claimText(size: number, place: Place, kind: "code" | "data"): void {
    if (kind === "data") return;
    const { address } = this;
    const step = this.codeBoundary;
    if (address % step)
      throw new SourceError(place, `an instruction's address must be a multiple of ${step}, not ${hex(address, 8)}`);
    for (let at = address; at < address + size; at += step) {
      const index = (at - this.textRanges[0].start) >>> 1;
      const owner = this.textOwners[index];
      if (owner) {
        const message = `address ${hex(at, 8)} already holds the instruction from line ${owner.line} of ${owner.file}`;
        throw new SourceError(place, message, "`.text` with no address continues where the last one stopped");
      }
      this.textOwners[index] = place;
    }
  }

  private noMemory(address: number, place: Place): SourceError {
    const what = this.inData ? "data" : "instructions";
    const [user, kernel] = (this.inData ? this.dataRanges : this.textRanges).map(
      ({ start, end }) => end > start && `${hex(start, 8)} to ${hex(end - 1, 8)}`,
    );
    const hint = `memory for ${what} runs from ${user}${kernel ? `, and the kernel's from ${kernel}` : ""}`;
    return new SourceError(place, `there is no memory for ${what} at ${hex(address, 8)}`, hint);
  }
}

/** Little-endian. */
export function putInteger(bytes: Uint8Array | number[], offset: number, size: number, value: number): void {
  for (let byte = 0; byte < size; byte++) bytes[offset + byte] = (value >> (8 * byte)) & 0xff;
}
