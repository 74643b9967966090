import type { Segment } from "../../backend.ts";
import type { Counter, Probe, Range } from "../../cpu.ts";
import { hex } from "../../support/numerals.ts";
import { contains, type MemoryLayout } from "../memory-map.ts";
import { Code } from "./code.ts";
import type { Decoder } from "./decoded.ts";
import { type BadAccess, Exception } from "./exception.ts";
import { PAGE_BITS, PAGE_BYTES, Pages, type SavedPage } from "./pages.ts";

/** Loads and stores of 1, 2 or 4 bytes, as instructions make them. A bad one throws an `Exception`. */
export interface Bus {
  /** Zero-extended. */
  load(address: number, size: number): number;
  store(address: number, size: number, value: number): void;
  check(address: number, size: number, action: "load" | "store"): void;
}

/** Its registers are words of ordinary memory, as in MARS, and it hears when the program has touched them. */
export interface Device {
  /** A load would change it now. Whoever sets this must call `Pages.admitNone`. */
  readonly awaitsLoad?: boolean;
  /** The whole pages in which it hears of loads and stores, besides the first page of devices. */
  readonly watches?: Range;
  /** Just before a load. */
  loading?(address: number): void;
  /** What a store really writes. */
  filter?(address: number, size: number, value: number): number;
  loaded?(address: number): void;
  stored?(address: number): void;
}

export interface MemoryState {
  pages: SavedPage[];
  /** The words of text that have been written since power-on. */
  patches: { addresses: Int32Array; words: Int32Array };
}

export const SIZE_NAMES: Readonly<Record<number, string>> = { 1: "byte", 2: "halfword", 4: "word", 8: "double" };

/** With `anyAddress`, the pages that a program may have before a store to a new one fails: 80 MB. */
const MOST_PAGES = 20480;
/** Left empty below the stack and above the data even then, so that running off either is still a fault. */
const GUARD_BYTES = 0x100000;

/** A program's two text segments. Each scenario starts a machine of its own, and they are decoded only for the first. */
const decodedText = new WeakMap<readonly Segment[], Code[]>();

/** MARS's address space: RAM in the layout's ranges, and two text segments that are closed to loads and stores. */
export class Memory<Form = unknown> implements Bus {
  readonly layout: MemoryLayout;
  readonly selfModifying: boolean;
  readonly pages = new Pages();
  readonly text: Code<Form>;
  readonly kernelText: Code<Form>;
  /** For one instruction at a time from RAM. */
  private readonly scratch: Code<Form>;
  readonly devices: Device[] = [];
  /** There is RAM outside the layout's ranges too, as in simulators that have no memory map. */
  anyAddress = false;
  /** A misaligned access is made a byte at a time, and is no fault. */
  misalignedAllowed = false;
  /** They hear of the accesses that come through here, which those of the fast loop do not. */
  probe: Probe | undefined;
  counter: Counter | undefined;
  private readonly segments: readonly Segment[];
  private readonly patches = new Map<number, number>();

  constructor(layout: MemoryLayout, segments: readonly Segment[], selfModifying: boolean, decoder: Decoder<Form>) {
    this.layout = layout;
    this.segments = segments;
    this.selfModifying = selfModifying;
    this.text = new Code(layout.text.start, decoder);
    this.kernelText = new Code(layout.kernelText.start, decoder);
    this.scratch = new Code(0, decoder);
    this.loadText();
    for (const { address, data } of segments) {
      if (this.codeAt(address)) continue;
      for (let at = 0; at < data.length; at++) if (data[at] !== 0) this.poke(address + at, 1, data[at]);
    }
  }

  codeAt(address: number): Code<Form> | undefined {
    if (contains(this.layout.text, address >>> 0)) return this.text;
    return contains(this.layout.kernelText, address >>> 0) ? this.kernelText : undefined;
  }

  /** The code that holds the instruction at an address, if there is one. */
  fetch(address: number): Code<Form> | undefined {
    if (this.text.has(address)) return this.text;
    if (this.kernelText.has(address)) return this.kernelText;
    if (!this.selfModifying || address & (this.text.grain - 1) || !this.ramAt(address)) return undefined;
    this.scratch.holdOnly(address, this.peek(address, 2) | (this.peek((address + 2) | 0, 2) << 16));
    return this.scratch;
  }

  /** The range of RAM that holds an address. */
  ramAt(address: number): Range | undefined {
    const { data, stack, devices, kernelData } = this.layout;
    const at = address >>> 0;
    if (contains(data, at)) return data;
    if (contains(stack, at)) return stack;
    if (contains(devices, at)) return devices;
    if (contains(kernelData, at)) return kernelData;
    return this.anyAddress ? this.strayPage(at) : undefined;
  }

  load(address: number, size: number): number {
    this.check(address, size, "load");
    if (address & (size - 1)) return this.loadBytes(address, size).reduceRight((word, byte) => (word << 8) | byte, 0);
    const amongDevices = this.amongDevices(address);
    if (amongDevices) for (const device of this.devices) device.loading?.(address & ~3);
    const value = this.peek(address, size);
    this.probe?.read(address >>> 0, size);
    if (amongDevices) for (const device of this.devices) device.loaded?.(address & ~3);
    this.admit(address);
    return value;
  }

  store(address: number, size: number, value: number): void {
    this.check(address, size, "store");
    if (address & (size - 1)) {
      for (let at = 0; at < size; at++) this.store((address + at) | 0, 1, value >> (8 * at));
      return;
    }
    const amongDevices = this.amongDevices(address);
    let written = value;
    if (amongDevices) for (const device of this.devices) written = device.filter?.(address, size, written) ?? written;
    this.poke(address, size, written);
    if (amongDevices) for (const device of this.devices) device.stored?.(address & ~3);
    this.admit(address);
    this.wrote(address, size);
  }

  /** On behalf of a syscall. */
  loadBytes(address: number, count: number): Uint8Array {
    this.checkBytes(address, count, "load");
    if (count > 0) this.probe?.read(address >>> 0, count);
    if (this.restOfPage(address) >= count) {
      const index = this.pages.forReading(address);
      return this.pages.bytes.slice(index, index + count);
    }
    const bytes = new Uint8Array(count);
    for (let at = 0; at < count; at++) bytes[at] = this.peek(address + at, 1);
    return bytes;
  }

  /** The number of bytes before the next zero. */
  stringLength(address: number): number {
    const index = this.pages.forReading(address);
    const inPage = this.restOfPage(address);
    const { bytes } = this.pages;
    let length = 0;
    while (length < inPage && bytes[index + length] !== 0) length++;
    while (this.peek(address + length, 1) !== 0) length++;
    return length;
  }

  /** How many bytes from an address lie side by side in `pages.bytes`. Code does not. */
  private restOfPage(address: number): number {
    return this.codeAt(address) ? 0 : PAGE_BYTES - (address & (PAGE_BYTES - 1));
  }

  storeBytes(address: number, bytes: Uint8Array): void {
    this.checkBytes(address, bytes.length, "store");
    for (let at = 0; at < bytes.length; at++) this.poke(address + at, 1, bytes[at]);
    if (bytes.length > 0) this.wrote(address, bytes.length);
  }

  check(address: number, size: number, action: "load" | "store"): void {
    if (address & (size - 1) && !this.misalignedAllowed)
      throw badAccess(action, { address: address >>> 0, size, problem: "misaligned" });
    if (this.ramAt(address) && (action === "load" || !this.anyAddress || this.pages.hasRoom(address, MOST_PAGES)))
      return;
    const inText = this.codeAt(address) !== undefined;
    if (inText && this.selfModifying) return;
    throw badAccess(action, { address: address >>> 0, size, problem: inText ? "text" : "nowhere" });
  }

  /** An aligned read with no checks and no effects. */
  peek(address: number, size: number): number {
    const word = this.codeAt(address)?.wordAt(address) ?? this.pages.words[this.pages.forReading(address) >> 2];
    return (word >> ((address & 3) * 8)) & lowBytes(size);
  }

  /** What the program's own data put at an aligned address. */
  wordAtPowerOn(address: number): number {
    const segment = this.segments.find((each) => address >= each.address && address < each.address + each.data.length);
    return segment ? wordIn(segment.data, address - segment.address) : 0;
  }

  /** An aligned write that no device or probe hears of. False where there is no memory. */
  poke(address: number, size: number, value: number): boolean {
    const shift = (address & 3) * 8;
    const mask = lowBytes(size) << shift;
    const word = (this.peek(address & ~3, 4) & ~mask) | ((value << shift) & mask);
    if (this.ramAt(address)) {
      const index = this.pages.forWriting(address) >> 2;
      this.pages.words[index] = word;
      return true;
    }
    if (!this.codeAt(address)) return false;
    this.patch(address & ~3, word);
    return true;
  }

  snapshot(): MemoryState {
    const patches = { addresses: Int32Array.from(this.patches.keys()), words: Int32Array.from(this.patches.values()) };
    return { pages: this.pages.snapshot(), patches };
  }

  restore({ pages, patches }: MemoryState): void {
    this.pages.restore(pages);
    if (this.patches.size > 0) this.loadText();
    for (const [index, address] of patches.addresses.entries()) this.patch(address, patches.words[index]);
  }

  protected patch(address: number, word: number): void {
    this.patches.set(address, word);
    this.codeAt(address)?.put(address, word);
  }

  protected loadText(): void {
    this.patches.clear();
    const { segments, text, kernelText } = this;
    const known = decodedText.get(segments) as Code<Form>[] | undefined;
    const fits = known?.[0].decoder === text.decoder && known[0].start === text.start;
    const decoded = known && fits ? known : [text, kernelText].map((code) => this.decodeSegments(code));
    decodedText.set(segments, decoded);
    text.copyFrom(decoded[0]);
    kernelText.copyFrom(decoded[1]);
  }

  private decodeSegments(of: Code<Form>): Code<Form> {
    const code = new Code(of.start, of.decoder);
    for (const { address, data } of this.segments) {
      if (this.codeAt(address) !== of) continue;
      for (let at = 0; at < data.length; at += 4) code.put(address + at, wordIn(data, at));
    }
    code.decodeAll();
    return code;
  }

  private wrote(address: number, size: number): void {
    this.probe?.write(address >>> 0, size);
    this.counter?.wrote?.(address >>> 0, size);
  }

  checkBytes(address: number, count: number, action: "load" | "store"): void {
    for (let at = address >>> 0, end = at + count; at < end; ) {
      this.check(at, 1, action);
      at += (this.ramAt(at)?.end ?? (at >>> 0) + 1) - (at >>> 0);
    }
  }

  private amongDevices(address: number): boolean {
    if (address >>> PAGE_BITS === this.layout.devices.start >>> PAGE_BITS) return true;
    if (!contains(this.layout.devices, address >>> 0)) return false;
    for (const { watches } of this.devices) if (watches && contains(watches, address >>> 0)) return true;
    return false;
  }

  private strayPage(address: number): Range | undefined {
    const { data, stack } = this.layout;
    const belowStack = address < stack.start && address >= stack.start - GUARD_BYTES;
    const aboveData = address >= data.end && address < data.end + GUARD_BYTES;
    if (belowStack || aboveData || this.codeAt(address)) return undefined;
    const start = address - (address % PAGE_BYTES);
    return { start, end: start + PAGE_BYTES };
  }

  protected admit(address: number, readOnly = false): void {
    if (!this.ramAt(address)) return;
    const amongDevices = this.amongDevices(address);
    // Games spend most of their time polling the keyboard, so an idle one is read at full speed.
    if (!amongDevices || !this.devices.some(({ awaitsLoad }) => awaitsLoad))
      this.pages.admit(address, amongDevices || readOnly);
  }
}

function wordIn(data: Segment["data"], at: number): number {
  return data[at] | (data[at + 1] << 8) | (data[at + 2] << 16) | (data[at + 3] << 24);
}

function lowBytes(count: number): number {
  return -1 >>> (32 - count * 8);
}

function badAccess(action: "load" | "store", access: BadAccess): Exception {
  const { address, size, problem } = access;
  const attempt = `cannot ${action} a ${SIZE_NAMES[size]} ${action === "load" ? "from" : "at"} ${hex(address, 8)}`;
  const reason = {
    misaligned: `the address is not a multiple of ${size}`,
    text: "that is in the text segment, which holds instructions",
    nowhere: "there is no memory there",
  }[problem];
  return new Exception(`address-${action}`, `${attempt}: ${reason}`, undefined, access);
}
