/**
 * The 128K and +2: the 48K's board with a second ROM, eight banks of RAM, a second screen and an AY sound chip.
 * `memory` holds the 48K's ROM and banks 5, 2 and 0 as on a 48K, then the other banks, and last the editor's ROM.
 */
import type { DeviceState } from "../../machine.ts";
import { hex } from "../../support/numerals.ts";
import { Plain } from "../../z80/cpu/z80.ts";
import { Board, type Hardware, type Model } from "../board.ts";
import type { MachineImage } from "../formats/types.ts";
import {
  BANK_SIZE,
  bankStart,
  firstBankAt,
  PAGING,
  RAM_SIZE_128K,
  RAM_START,
  SCREEN_SIZE,
  TOP_SLOT,
} from "../memory-map.ts";
import { ownRom } from "../rom/rom.ts";
import { SHADOW_OFFSET, SHOWN_OFFSET } from "../screen-history.ts";
import { TIMING_128K } from "../timing.ts";
import { Ay, type AyState } from "./ay.ts";

const EDITOR_ROM = RAM_START + RAM_SIZE_128K;
const SHADOW_SCREEN = RAM_START + bankStart(7);
const MODEL_128K: Model = {
  title: "ZX Spectrum 128K",
  timing: TIMING_128K,
  memorySize: EDITOR_ROM + BANK_SIZE,
  ramEnd: EDITOR_ROM,
};

/** Each chip looks at only two or three of a port's address lines. */
const isPagingPort = (port: number): boolean => (port & 0x8002) === 0;
const isAySelectPort = (port: number): boolean => (port & 0xc002) === 0xc000;

interface Extras {
  paging: number;
  ay: AyState;
}

export class Board128K extends Board {
  private readonly ay = new Ay(this);
  /** The last byte that port 0x7FFD took. */
  private paging = 0;
  /** For each 16K of addresses, what to add to one to find it in `memory`. */
  private readonly shifts = new Int32Array(4);

  constructor(hardware: Hardware) {
    super({ ...hardware, issue2: false }, MODEL_128K);
    // A ROM of 16K serves as both.
    const rom = hardware.rom ?? ownRom();
    this.memory.set(rom.subarray(-BANK_SIZE));
    this.memory.set(rom.subarray(0, BANK_SIZE), EDITOR_ROM);
    this.screens.push(SHADOW_SCREEN);
    this.page(0);
  }

  override bankAt(address: number): number | undefined {
    return address < TOP_SLOT ? firstBankAt(address) : this.paging & PAGING.BANK;
  }

  /** The ULA shares the odd banks, wherever they are. */
  override delay(address: number, start: number): number {
    const slot = address >> 14;
    return slot === 1 || (slot === 3 && this.paging & 1) ? this.ulaWait(start) : 0;
  }

  override peek(address: number, bank?: number): number {
    return this.memory[this.locate(address, bank)];
  }

  override poke(address: number, value: number, bank?: number): boolean {
    if (address < RAM_START || address > 0xffff) return false;
    const at = this.locate(address, bank);
    this.memory[at] = value;
    if (screenOffset(at) >= 0) this.history.revision++;
    return true;
  }

  override write(address: number, value: number, end: number): void {
    if (address < RAM_START) return;
    const at = address + this.shifts[address >> 14];
    const offset = screenOffset(at);
    if (offset >= 0 && this.memory[at] !== value) this.history.current.add(end, offset, this.memory[at]);
    this.memory[at] = value;
  }

  override input(port: number, end: number): number {
    if (isAySelectPort(port) && port & 1) return this.ay.read();
    const value = super.input(port, end);
    // The paging latch cannot tell a read from a write, so it takes whatever is on the bus.
    if (isPagingPort(port)) this.setPaging(value, end);
    return value;
  }

  override catchUp(): void {
    super.catchUp();
    this.ay.soundUntil(this.cycles);
  }

  override extrasImage(): Pick<MachineImage, "paging" | "ay"> {
    const { selected, registers } = this.ay.snapshot();
    return { paging: this.paging, ay: { selected, registers } };
  }

  override loadExtras({ paging = 0, ay }: MachineImage): void {
    this.page(paging);
    if (ay) this.ay.load(ay);
  }

  override snapshotExtras(): Extras {
    return { paging: this.paging, ay: this.ay.snapshot() };
  }

  override restoreExtras(state: object): void {
    const { paging, ay } = state as Extras;
    this.page(paging);
    this.ay.restore(ay, this.cycles);
  }

  override describeExtras(): DeviceState[] {
    const { paging } = this;
    const values = {
      "port 0x7ffd": hex(paging, 2),
      "at 0xc000": `bank ${paging & PAGING.BANK}`,
      screen: paging & PAGING.SHADOW ? "bank 7" : "bank 5",
      ROM: paging & PAGING.ROM_48K ? "1" : "0",
      locked: paging & PAGING.LOCK ? "yes" : "no",
    };
    return [{ name: "Paging", values }, this.ay.describe()];
  }

  protected override outputTo128K(port: number, value: number, t: number): void {
    if (isPagingPort(port)) this.setPaging(value, t);
    else if (isAySelectPort(port)) this.ay.select(value);
    else this.ay.write(value, this.frameStart + t);
  }

  /** The editor's ROM has other code at the loader's address. */
  protected override loadBlock(t: number): boolean {
    const hasEditor = (this.hardware.rom?.length ?? 0) > BANK_SIZE;
    return (!hasEditor || (this.paging & PAGING.ROM_48K) !== 0) && super.loadBlock(t);
  }

  private locate(address: number, bank: number | undefined): number {
    if (bank === undefined || address < RAM_START) return address + this.shifts[address >> 14];
    return RAM_START + bankStart(bank & PAGING.BANK) + (address % BANK_SIZE);
  }

  private setPaging(value: number, t: number): void {
    if (this.paging & PAGING.LOCK) return;
    if ((value ^ this.paging) & PAGING.SHADOW) this.history.current.add(t, SHOWN_OFFSET, this.shown);
    this.page(value);
  }

  private page(value: number): void {
    this.paging = value;
    this.shown = value & PAGING.SHADOW ? 1 : 0;
    this.shifts[0] = value & PAGING.ROM_48K ? 0 : EDITOR_ROM;
    this.shifts[3] = RAM_START + bankStart(value & PAGING.BANK) - TOP_SLOT;
    // Only bank 0 lies in `memory` at the addresses that the CPU uses for it.
    this.plainFrom = value & PAGING.BANK ? Plain.THIRD_16K : Plain.UPPER_HALF;
    this.cpu.attach(this.cpu.probe);
  }
}

/** Where a byte of `memory` is in the screens' history, or -1 if it is in neither screen. */
function screenOffset(at: number): number {
  if (at < RAM_START + SCREEN_SIZE) return at - RAM_START;
  return at >= SHADOW_SCREEN && at < SHADOW_SCREEN + SCREEN_SIZE ? SHADOW_OFFSET + at - SHADOW_SCREEN : -1;
}
