/** What the Z80 of a 48K Spectrum is wired to: ROM, RAM, the ULA's port, and a Kempston interface. */
import type { MachineEvent } from "../events.ts";
import type { DeviceState } from "../machine.ts";
import { type Bus, Plain, Z80 } from "../z80/cpu/z80.ts";
import { RET } from "../z80/opcode-bytes.ts";
import { fastLoad, LD_BYTES } from "./fast-load.ts";
import type { MachineImage, Tape } from "./formats/types.ts";
import { Keyboard } from "./keyboard.ts";
import { PAGING, RAM_START, SCREEN_SIZE } from "./memory-map.ts";
import { ownRom } from "./rom/rom.ts";
import { BORDER_OFFSET, ScreenHistory } from "./screen-history.ts";
import { SYSTEM } from "./system-variables.ts";
import { TapeDeck } from "./tape-deck.ts";
import { fetchedAt, TIMING_48K, type Timing, waitsFor } from "./timing.ts";

export interface Hardware {
  /** Without one, ours is fitted. A 128K may have two of 16K, one after the other. */
  rom?: Uint8Array;
  kempston: boolean;
  /** An early 48K board, on which EAR hears MIC as well as the speaker. */
  issue2?: boolean;
  cassette?: { tape: Tape; firstBlock: number; fastLoad: boolean };
}

export interface Model {
  title: string;
  timing: Timing;
  /** Of all ROM and RAM. */
  memorySize: number;
  /** Where in that the RAM ends. */
  ramEnd: number;
}

export const BORDER_BITS = 0x07;
export const MIC_BIT = 0x08;
export const SPEAKER_BIT = 0x10;
/** Parts of a 128K that a program has written to on a 48K. */
export const MISSED = { PAGING: 1, AY: 2 } as const;
export const ASK_FOR_128K = "set the option `model` to `128`";
const MODEL_48K: Model = { title: "ZX Spectrum 48K", timing: TIMING_48K, memorySize: 0x10000, ramEnd: 0x10000 };

export class Board implements Bus {
  // Declared only: a field that never held `undefined` is read without a type check.
  declare readonly memory: Uint8Array;
  declare readonly cpu: Z80;
  declare readonly waits: Uint8Array;
  plainFrom: number = Plain.UPPER_HALF;
  readonly delaysFrom = RAM_START;
  readonly keyboard = new Keyboard();
  readonly history = new ScreenHistory();
  readonly deck: TapeDeck | undefined;
  readonly hardware: Hardware;
  readonly model: Model;
  /** Where in `memory` each screen begins, and which of them the ULA shows. */
  readonly screens = [RAM_START];
  shown = 0;
  /** The last byte written to the ULA. */
  latch = 0;
  /** Bits of `MISSED`. */
  missed = 0;
  /** The cycle, counted from power-on, at which `cpu.t` was 0. */
  frameStart = 0;
  listener: ((event: MachineEvent) => void) | undefined = undefined;
  /** The ROM is copied into `memory` only when an address below this is first read, since many programs never read it. */
  private missingBelow = RAM_START;

  constructor(hardware: Hardware, model = MODEL_48K) {
    this.hardware = hardware;
    this.model = model;
    this.memory = new Uint8Array(model.memorySize);
    this.waits = waitsFor(model.timing);
    this.cpu = new Z80(this);
    const { cassette } = hardware;
    this.deck = cassette && new TapeDeck(cassette.tape, cassette.firstBlock, this);
  }

  /** Since power-on. */
  get cycles(): number {
    return this.frameStart + this.cpu.t;
  }

  /** The bank of RAM at an address, on a machine that has banks. */
  bankAt(_address: number): number | undefined {
    return undefined;
  }

  delay(address: number, start: number): number {
    return address >> 14 === 1 ? this.ulaWait(start) : 0;
  }

  peek(address: number, _bank?: number): number {
    if (address < this.missingBelow) this.fitRom();
    return this.memory[address];
  }

  /** A write from outside time. It shows in the picture at once. */
  poke(address: number, value: number, _bank?: number): boolean {
    if (address < RAM_START || address > 0xffff) return false;
    this.memory[address] = value;
    if (address < RAM_START + SCREEN_SIZE) this.history.revision++;
    return true;
  }

  fetch(address: number, end: number): number {
    return address === LD_BYTES && this.loadBlock(end) ? RET : this.peek(address);
  }

  read(address: number): number {
    return this.peek(address);
  }

  write(address: number, value: number, end: number): void {
    const offset = address - RAM_START;
    if (offset < 0) return;
    const before = this.memory[address];
    if (offset < SCREEN_SIZE && before !== value) this.history.current.add(end, offset, before);
    this.memory[address] = value;
  }

  /** The ULA holds up its own port, and any port that looks like an address in its RAM. */
  portCycle(port: number, start: number): number {
    let t = start + this.delay(port, start) + 1;
    if ((port & 1) === 0) return t + this.ulaWait(t) + 3;
    for (let left = 3; left > 0; left--) t += this.delay(port, t) + 1;
    return t;
  }

  input(port: number, end: number): number {
    if ((port & 1) === 0) {
      const echoed = this.hardware.issue2 ? SPEAKER_BIT | MIC_BIT : SPEAKER_BIT;
      const ear = this.deck?.listen(this.cpu, this.frameStart + end) ?? this.latch & echoed;
      return this.keyboard.scan(port >> 8) | (ear ? 0xe0 : 0xa0);
    }
    if ((port & 0xe0) === 0 && this.hardware.kempston) return this.keyboard.stick;
    // Nothing drives the bus for the CPU, so it reads whatever the ULA is fetching.
    const fetched = fetchedAt(this.model.timing, end - 1);
    return fetched === undefined ? 0xff : this.shownByte(fetched);
  }

  output(port: number, value: number, start: number): void {
    const t = start + this.delay(port, start) + 1;
    if ((port & 1) === 0) this.setLatch(value, t);
    if ((port & 2) === 0) this.outputTo128K(port, value, t);
  }

  /** A byte of the screen on show, by the address that it has in the first screen. */
  shownByte(address: number): number {
    return this.memory[this.screens[this.shown] + address - RAM_START];
  }

  /** Brings up to the present what goes on without the CPU. */
  catchUp(): void {
    this.deck?.rollTo(this.cycles);
  }

  /** What a 128K has besides: for snapshot files, for the machine's own snapshots, and for a debugger. */
  extrasImage(): Pick<MachineImage, "paging" | "ay"> {
    return {};
  }

  loadExtras(_image: MachineImage): void {}

  snapshotExtras(): object {
    return {};
  }

  restoreExtras(_state: object): void {}

  describeExtras(): DeviceState[] {
    return [];
  }

  protected ulaWait(t: number): number {
    return t < this.waits.length ? this.waits[t] : 0;
  }

  /** A 48K has nothing at these ports. It notes the attempt, which tells that the program wants a 128K. */
  protected outputTo128K(port: number, value: number, t: number): void {
    // Many 48K programs write 0x10, which asks a 128K for the memory of a 48K.
    const pages = (port & 0x80ff) === 0x00fd && value & (PAGING.BANK | PAGING.SHADOW);
    if (pages && !(this.missed & MISSED.PAGING)) {
      const message = `the program switches banks of memory, which a 48K does not have; ${ASK_FOR_128K}`;
      this.listener?.({ kind: "warning", cycle: this.frameStart + t, message });
    }
    if (pages) this.missed |= MISSED.PAGING;
    if (port === 0xbffd) this.missed |= MISSED.AY;
  }

  protected loadBlock(t: number): boolean {
    const block = this.hardware.cassette?.fastLoad ? this.deck?.takeStandardBlock(this.frameStart + t) : undefined;
    if (!block) return false;
    fastLoad(this.cpu, block, (address, value) => this.poke(address, value));
    this.setLatch((this.memory[SYSTEM.BORDCR] >> 3) & BORDER_BITS, t);
    return true;
  }

  private setLatch(value: number, t: number): void {
    const changed = value ^ this.latch;
    if (changed & BORDER_BITS) this.history.current.add(t, BORDER_OFFSET, this.latch & BORDER_BITS);
    this.latch = value;
    if (changed & SPEAKER_BIT) {
      this.listener?.({ kind: "speaker", cycle: this.frameStart + t, level: value & SPEAKER_BIT ? 1 : 0 });
    }
  }

  private fitRom(): void {
    this.memory.set(this.hardware.rom ?? ownRom());
    this.missingBelow = 0;
  }
}
