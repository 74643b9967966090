/** The memory of a Linux process: the program's own pages, which hold code and constants side by side, and then RAM. */

import type { Segment } from "../../backend.ts";
import type { Range } from "../../cpu.ts";
import { hex } from "../../support/numerals.ts";
import { Code } from "../cpu/code.ts";
import type { Decoder } from "../cpu/decoded.ts";
import { Exception } from "../cpu/exception.ts";
import { Memory, SIZE_NAMES } from "../cpu/memory.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";
import { contains, type MappedRange, type MemoryLayout, SPARE_TEXT_BYTES } from "../memory-map.ts";

/** A C library has some 100,000 instructions, and every scenario starts a machine, so they are loaded only once. */
const loadedOnce = new WeakMap<readonly Segment[], Code>();

/** All of it is in `pages`. The code is in `text` too, and a write changes both. */
export class LinuxMemory<Form> extends Memory<Form> {
  private readonly image: readonly Segment[];

  constructor(layout: MemoryLayout, segments: readonly Segment[], selfModifying: boolean, decoder: Decoder<Form>) {
    super(layout, [], selfModifying, decoder);
    this.image = segments;
    for (const { address, data } of segments) {
      for (const { start, end } of byPage(address, address + data.length)) {
        const index = this.pages.forWriting(start);
        this.pages.bytes.set(data.subarray(start - address, end - address), index);
      }
    }
    this.loadText();
  }

  override ramAt(address: number): Range | undefined {
    return this.mappedAt(address) ?? super.ramAt(address);
  }

  override check(address: number, size: number, action: "load" | "store"): void {
    super.check(address, size, action);
    if (action === "load" || this.selfModifying || this.mappedAt(address)?.writable !== false) return;
    const message = `cannot store a ${SIZE_NAMES[size]} at ${hex(address, 8)}: that memory can only be read`;
    throw new Exception("address-store", message, undefined, { address: address >>> 0, size, problem: "text" });
  }

  override peek(address: number, size: number): number {
    const word = this.pages.words[this.pages.forReading(address) >> 2];
    return ((word << (32 - 8 * (size + (address & 3)))) >>> (32 - 8 * size)) | 0;
  }

  override poke(address: number, size: number, value: number): boolean {
    if (!this.ramAt(address)) return false;
    super.poke(address, size, value);
    if (this.text.has(address & ~3)) this.patch(address & ~3, this.peek(address & ~3, 4));
    return true;
  }

  /** It makes no page where there is none, since those read as zeros. */
  zero(from: number, to: number): void {
    for (const { start, end } of byPage(from, to)) {
      if (this.pages.forReading(start) < PAGE_BYTES) continue;
      const index = this.pages.forWriting(start);
      this.pages.bytes.fill(0, index, index + end - start);
    }
  }

  protected override admit(address: number): void {
    const { text } = this.layout;
    const page = (address & -PAGE_BYTES) >>> 0;
    const holdsCode = page < text.end && page + PAGE_BYTES > text.start;
    super.admit(address, holdsCode || this.mappedAt(address)?.writable === false);
  }

  protected override loadText(): void {
    super.loadText();
    // The base class calls this before there is an image.
    if (!this.image) return;
    const code = (loadedOnce.get(this.image) as Code<Form> | undefined) ?? this.loadCode();
    loadedOnce.set(this.image, code);
    this.text.copyFrom(code);
  }

  private loadCode(): Code<Form> {
    const { text } = this.layout;
    const code = new Code(text.start, this.text.decoder);
    for (const { address, data } of this.image) {
      const end = Math.min(address + data.length, text.end - SPARE_TEXT_BYTES);
      for (let at = Math.max(text.start, address - (address % 4)); at < end; at += 4)
        code.put(at | 0, this.peek(at, 4));
    }
    return code;
  }

  private mappedAt(address: number): MappedRange | undefined {
    for (const range of this.layout.mapped ?? []) if (contains(range, address >>> 0)) return range;
    return undefined;
  }
}

function* byPage(from: number, to: number): Generator<Range> {
  for (let start = from; start < to; ) {
    const end = Math.min(to, start - (start % PAGE_BYTES) + PAGE_BYTES);
    yield { start, end };
    start = end;
  }
}
