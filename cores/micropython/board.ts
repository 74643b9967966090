import type { DeviceState } from "../machine.ts";
import { Panel, type PanelState } from "./devices/panel.ts";
import { type PinState, Pins } from "./devices/pins.ts";
import { Screen } from "./devices/screen.ts";
import { type TimerState, Timers } from "./devices/timers.ts";
import { type Chip, CLOCK_HZ, PANEL, SPEAKER } from "./devices/wiring.ts";

export interface SpiBus {
  sck: number;
  mosi: number;
  hz: number;
  lowBitFirst: boolean;
}

interface Wires {
  /** The bits of a byte that is being sent to the panel by hand, beneath a leading 1. */
  shifted: number;
  warnedOfBus: boolean;
}

export interface BoardState {
  pins: PinState[];
  timers: TimerState[];
  panel: PanelState;
  wires: Wires;
}

/** Joins the chip's pins to the panel and the speaker. */
export class Board {
  readonly pins: Pins;
  readonly timers: Timers;
  readonly panel = new Panel();
  readonly screen = new Screen(this.panel);
  private readonly chip: Chip;
  private wires: Wires = { shifted: 1, warnedOfBus: false };

  constructor(chip: Chip) {
    this.chip = chip;
    this.pins = new Pins(chip, (pin) => this.pinChanged(pin));
    this.timers = new Timers(chip);
  }

  /** A callback may yet be called. */
  get armed(): boolean {
    return this.timers.armed || this.pins.armed;
  }

  /** Returns the cycles that it takes. */
  transmit({ sck, mosi, hz, lowBitFirst }: SpiBus, bytes: Uint8Array): number {
    if (sck === PANEL.sck && mosi === PANEL.mosi) {
      this.toPanel(lowBitFirst ? bytes.map(reversed) : bytes);
    } else if (!this.wires.warnedOfBus) {
      this.wires.warnedOfBus = true;
      const message = `nothing is on SPI pins sck=${sck}, mosi=${mosi}; the panel has sck=${PANEL.sck}, mosi=${PANEL.mosi}`;
      this.chip.emit({ kind: "warning", cycle: this.chip.now(), message });
    }
    return Math.ceil((bytes.length * 8 * CLOCK_HZ) / (hz >= 1 ? hz : 1));
  }

  /** For when the program is over, and time stands still. */
  silence(): void {
    this.pins.modulate(SPEAKER, 0, 0);
  }

  inspect(): DeviceState[] {
    return [...this.pins.inspect(), this.timers.inspect(), ...this.panel.inspect()];
  }

  snapshot(): BoardState {
    const { pins, timers, panel, wires } = this;
    return structuredClone({ pins: pins.state, timers: timers.state, panel: panel.state, wires });
  }

  restore(saved: BoardState): void {
    const state = structuredClone(saved);
    this.pins.state = state.pins;
    this.timers.state = state.timers;
    this.wires = state.wires;
    this.panel.restore(state.panel);
  }

  private toPanel(bytes: Uint8Array): void {
    const { pins, panel } = this;
    if (pins.level(PANEL.cs) === 1 || pins.level(PANEL.reset) === 0) return;
    if (pins.level(PANEL.dc) === 1) panel.data(bytes);
    else for (const byte of bytes) panel.command(byte);
    this.screen.onTransfer?.();
  }

  private pinChanged(pin: number): void {
    const { pins, chip, wires } = this;
    const level = pins.level(pin);
    if (pin === SPEAKER) {
      const { hz, duty } = pins.state[pin];
      const cycle = chip.now();
      if (hz > 0 && duty > 0 && duty < 1) chip.emit({ kind: "tone", cycle, hz, duty });
      else chip.emit({ kind: "speaker", cycle, level });
    } else if (pin === PANEL.reset && level === 0) {
      this.panel.reset();
    } else if (pin === PANEL.cs) {
      wires.shifted = 1;
    } else if (pin === PANEL.sck && level === 1) {
      wires.shifted = (wires.shifted << 1) | pins.level(PANEL.mosi);
      if (wires.shifted < 0x100) return;
      this.toPanel(Uint8Array.of(wires.shifted));
      wires.shifted = 1;
    }
  }
}

function reversed(byte: number): number {
  let result = 0;
  for (let bit = 0; bit < 8; bit++) result = (result << 1) | ((byte >> bit) & 1);
  return result;
}
