/** What the Z80 of an issue 3 48K Spectrum is wired to: ROM, RAM, the ULA's port, and a Kempston interface. */
import type { MachineEvent } from "../events.ts";
import { type Bus, Z80 } from "../z80/cpu/z80.ts";
import { fastLoad, LD_BYTES } from "./fast-load.ts";
import { RAM_START, SCREEN_SIZE, type Tape } from "./formats/types.ts";
import { Keyboard } from "./keyboard.ts";
import { ownRom } from "./rom/rom.ts";
import { BORDER_OFFSET, ScreenHistory } from "./screen-history.ts";
import { SYSTEM } from "./system-variables.ts";
import { TapeDeck } from "./tape-deck.ts";
import { contention, floatingBus, portCycleEnd, UNCONTENDED_START } from "./timing.ts";

export interface Hardware {
  /** Without one, ours is fitted. */
  rom?: Uint8Array;
  kempston: boolean;
  cassette?: { tape: Tape; firstBlock: number; fastLoad: boolean };
}

export const BORDER_BITS = 0x07;
export const MIC_BIT = 0x08;
export const SPEAKER_BIT = 0x10;
const RET = 0xc9;

export class Board implements Bus {
  readonly memory = new Uint8Array(0x10000);
  readonly plainFrom = UNCONTENDED_START;
  readonly delaysFrom = RAM_START;
  readonly cpu = new Z80(this);
  readonly keyboard = new Keyboard();
  readonly history = new ScreenHistory();
  readonly deck: TapeDeck | undefined;
  readonly hardware: Hardware;
  /** The last byte written to the ULA. */
  latch = 0;
  /** The cycle, counted from power-on, at which `cpu.t` was 0. */
  frameStart = 0;
  listener: ((event: MachineEvent) => void) | undefined = undefined;
  private missingBelow = RAM_START;

  constructor(hardware: Hardware) {
    this.hardware = hardware;
    this.deck = hardware.cassette && new TapeDeck(hardware.cassette.tape, hardware.cassette.firstBlock);
  }

  delay(address: number, start: number): number {
    return contention(address, start);
  }

  peek(address: number): number {
    if (address < this.missingBelow) this.fitRom();
    return this.memory[address];
  }

  /** A write from outside time. It shows in the picture at once. */
  poke(address: number, value: number): boolean {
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

  portCycle(port: number, start: number): number {
    return portCycleEnd(port, start);
  }

  input(port: number, end: number): number {
    if ((port & 1) === 0) {
      const ear = this.deck?.listen(this.cpu, this.frameStart + end) ?? this.latch & SPEAKER_BIT;
      return this.keyboard.scan(port >> 8) | (ear ? 0xe0 : 0xa0);
    }
    if ((port & 0xe0) === 0 && this.hardware.kempston) return this.keyboard.stick;
    return floatingBus(this.memory, end - 1);
  }

  output(port: number, value: number, start: number): void {
    if ((port & 1) === 0) this.setLatch(value, start + contention(port, start) + 1);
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

  private loadBlock(t: number): boolean {
    const block = this.hardware.cassette?.fastLoad ? this.deck?.takeStandardBlock() : undefined;
    if (!block) return false;
    fastLoad(this.cpu, block, (address, value) => this.poke(address, value));
    this.setLatch((this.memory[SYSTEM.BORDCR] >> 3) & BORDER_BITS, t);
    return true;
  }
}
