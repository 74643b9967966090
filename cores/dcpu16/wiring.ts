/** Joins a CPU to the hardware of its version. */
import type { MachineEvent } from "../events.ts";
import { toSigned } from "./arithmetic.ts";
import { A, B, C, X, Y } from "./cells.ts";
import { Clock } from "./devices/clock.ts";
import type { Device, Peripheral } from "./devices/device.ts";
import { type Arrows, KeyRing, RING_ADDRESS, RING_WORDS } from "./devices/key-ring.ts";
import { Keyboard } from "./devices/keyboard.ts";
import { Lem1802 } from "./devices/lem1802.ts";
import { MappedVideo, type Video } from "./devices/video.ts";
import type { Version } from "./instructions.ts";
import { type Bus, Processor } from "./processor.ts";

export interface Settings {
  version: Version;
  arrows: Arrows;
  whiteOnBlack: boolean;
  liveFont: boolean;
  /** Device names, by index. */
  deviceOrder: readonly string[];
}

export class Wiring implements Bus {
  readonly processor: Processor;
  readonly video: Video;
  readonly keyboard: Keyboard | KeyRing;
  /** Only 1.7 has these. */
  readonly clock: Clock | undefined;
  readonly devices: readonly Device[] = [];
  readonly peripherals: readonly Peripheral[];
  listener: ((event: MachineEvent) => void) | undefined;

  constructor({ version, arrows, liveFont, deviceOrder }: Settings) {
    const processor = new Processor(version, this);
    this.processor = processor;
    if (version === "1.1") {
      this.video = new MappedVideo(processor.cells);
      this.keyboard = new KeyRing(processor.cells, arrows);
      this.peripherals = [this.video, this.keyboard];
    } else {
      const devices = [new Lem1802(processor, liveFont), new Keyboard(processor), new Clock(processor)] as const;
      [this.video, this.keyboard, this.clock] = devices;
      this.devices = devices.toSorted((a, b) => deviceOrder.indexOf(a.name) - deviceOrder.indexOf(b.name));
      this.peripherals = this.devices;
    }
  }

  get deviceCount(): number {
    return this.devices.length;
  }

  get armed(): boolean {
    return this.clock?.armed === true || (this.keyboard instanceof Keyboard && this.keyboard.armed);
  }

  writesTo(cell: number): boolean {
    return this.keyboard instanceof KeyRing && cell >= RING_ADDRESS && cell < RING_ADDRESS + RING_WORDS;
  }

  describe(index: number): void {
    const device = this.devices.at(index);
    if (!device) return;
    const { cells } = this.processor;
    cells[A] = device.id;
    cells[B] = device.id >>> 16;
    cells[C] = device.version;
    cells[X] = device.maker;
    cells[Y] = device.maker >>> 16;
  }

  command(index: number, address: number): void {
    const { cells, cycles: cycle } = this.processor;
    const number = cells[A];
    const device = this.devices.at(index);
    const command = device?.commands.at(number);
    if (!device || !command) {
      const message = device ? `the ${device.name} has no command ${number}` : `there is no device ${index}`;
      this.listener?.({ kind: "warning", cycle, message: `HWI does nothing: ${message}`, address });
      return;
    }
    this.listener?.({
      kind: "call",
      cycle,
      number,
      name: `${device.name}: ${command.name}`,
      args: command.takesB ? [toSigned(cells[B])] : [],
    });
    // A tick that fell during this instruction belongs to the clock's old setting.
    this.clock?.catchUp();
    command.run(cells[B]);
  }
}
