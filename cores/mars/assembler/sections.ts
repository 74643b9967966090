import type { Pass } from "../../asm/assemble.ts";
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import type { Value } from "../../asm/expression.ts";
import { hex } from "../../support/numerals.ts";
import { type AddressRange, contains, type MemoryLayout } from "../memory-map.ts";

export type SectionName = ".text" | ".data" | ".ktext" | ".kdata";

interface Section {
  address: number;
  /** The labels of `address` itself. Alignment takes them along. */
  labels: Value[];
}

/** Where the next instruction or datum goes, and whether there is memory there. */
export class Sections {
  inData = false;
  autoAlign = true;
  private current: Section;
  private readonly sections: Record<SectionName, Section>;
  private readonly textRanges: readonly AddressRange[];
  private readonly dataRanges: readonly AddressRange[];
  /** How far each range has been filled. Reserved space is emitted only past that, so that it wipes nothing. */
  private readonly filled = new Map<AddressRange, number>();
  /** By word address. */
  private readonly textOwners = new Map<number, Place>();
  private readonly pass: Pass;

  constructor(pass: Pass, layout: MemoryLayout) {
    const startingAt = (address: number): Section => ({ address, labels: [] });
    this.pass = pass;
    this.sections = {
      ".text": startingAt(layout.text.start),
      ".data": startingAt(layout.dataBase),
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
    this.inData = name === ".data" || name === ".kdata";
    if (this.inData) this.autoAlign = true;
    if (address !== undefined) this.moveTo(address >>> 0);
  }

  /** Each file begins in `.text`, where the one before left off. */
  beginFile(): void {
    for (const section of Object.values(this.sections)) section.labels = [];
    this.select(".text");
  }

  /** The value of a label that stands here. */
  label(): Value {
    const value = { number: this.address, known: true, usesLabel: true };
    this.current.labels.push(value);
    return value;
  }

  align(size: number, place: Place): void {
    // MARS takes the remainder of a signed address, so in kernel data it skips one boundary more.
    const remainder = (this.address | 0) % size;
    if (remainder === 0) return;
    const { labels } = this.current;
    // Each move is work, and a source could ask for the same labels to be moved again and again.
    this.pass.sources.charge(labels.length, place);
    this.reserve(size - remainder, place);
    for (const label of labels) label.number = this.address;
    this.current.labels = labels;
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
    const { address } = this;
    const range = this.rangeHere();
    if (!range || address + size > range.end) throw this.noMemory(range ? range.end : address, place);
    if (!this.inData) this.claimText(size, place, kind);
    const bytes = new Uint8Array(size);
    this.pass.emit(address, bytes, kind, place);
    this.filled.set(range, Math.max(address + size, this.filled.get(range) ?? 0));
    this.moveTo(address + size);
    return bytes;
  }

  private moveTo(address: number): void {
    if (address !== this.address && this.current.labels.length > 0) this.current.labels = [];
    this.current.address = address;
  }

  private rangeHere(): AddressRange | undefined {
    return (this.inData ? this.dataRanges : this.textRanges).find((range) => contains(range, this.address));
  }

  private claimText(size: number, place: Place, kind: "code" | "data"): void {
    if (kind === "data") return;
    const { address } = this;
    if (address & 3) throw new SourceError(place, `an instruction needs a multiple of 4, not ${hex(address, 8)}`);
    for (let at = address; at < address + size; at += 4) {
      const owner = this.textOwners.get(at >>> 2);
      if (owner) {
        const message = `address ${hex(at, 8)} already holds the instruction from line ${owner.line} of ${owner.file}`;
        throw new SourceError(place, message, "`.text` with no address carries on where the last one stopped");
      }
      this.textOwners.set(at >>> 2, place);
    }
  }

  private noMemory(address: number, place: Place): SourceError {
    const what = this.inData ? "data" : "instructions";
    const [user, kernel] = (this.inData ? this.dataRanges : this.textRanges).map(
      ({ start, end }) => `${hex(start, 8)} to ${hex(end - 1, 8)}`,
    );
    const hint = `memory for ${what} runs from ${user}, and the kernel's from ${kernel}`;
    return new SourceError(place, `there is no memory for ${what} at ${hex(address, 8)}`, hint);
  }
}

/** Little-endian. */
export function putInteger(bytes: Uint8Array, offset: number, size: number, value: number): void {
  for (let byte = 0; byte < size; byte++) bytes[offset + byte] = value >> (8 * byte);
}
