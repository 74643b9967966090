/** Joins a CPU to the hardware of its version. */
import type { MachineEvent } from "../events.ts";
import { toSigned } from "./arithmetic.ts";
import { A, B, C, X, Y } from "./cells.ts";
import { Clock } from "./devices/clock.ts";
import { commandOf, type Device, type Peripheral } from "./devices/device.ts";
import type { Drive } from "./devices/disk.ts";
import { Hmd2043 } from "./devices/hmd2043.ts";
import { KeyRing, RING_ADDRESS, RING_WORDS } from "./devices/key-ring.ts";
import { Keyboard } from "./devices/keyboard.ts";
import { Lem1802 } from "./devices/lem1802.ts";
import { M35fd } from "./devices/m35fd.ts";
import { Speaker, TwoChannelSpeaker } from "./devices/speakers.ts";
import { Sped3 } from "./devices/sped3.ts";
import { MappedVideo, type Video } from "./devices/video.ts";
import { debugInstructionOf } from "./instructions.ts";
import { type Bus, Processor } from "./processor.ts";
import type { DeviceName, Settings } from "./settings.ts";

export class Wiring implements Bus {
  readonly processor: Processor;
  readonly video: Video;
  readonly ring: KeyRing | undefined;
  /** Only 1.7 has devices. An index may be empty. */
  readonly devices: readonly (Device | undefined)[] = [];
  readonly keyboard: Keyboard | undefined;
  readonly clock: Clock | undefined;
  readonly vectors: Sped3 | undefined;
  readonly drives: readonly Drive[] = [];
  readonly peripherals: readonly Peripheral[];
  /** Whether the program has run an HWI, and the latest that did nothing. */
  state: { commanded: boolean; unanswered?: string } = { commanded: false };
  listener: ((event: MachineEvent) => void) | undefined;
  private readonly hasDebugInstructions: boolean;

  constructor(settings: Settings) {
    const { version, arrows, keyRing, rows, liveFont, font, deviceOrder, disk, driveId } = settings;
    const processor = new Processor(version, this);
    this.processor = processor;
    this.hasDebugInstructions = settings.debugInstructions && version === "1.7";
    this.ring = keyRing === "off" ? undefined : new KeyRing(processor, arrows, keyRing);
    if (version === "1.1") this.video = new MappedVideo(processor, rows);
    else {
      const play = (event: MachineEvent): void => this.listener?.(event);
      const display = new Lem1802(processor, liveFont, font);
      const makers: Record<DeviceName, () => Device | undefined> = {
        display: () => display,
        keyboard: () => new Keyboard(processor),
        clock: () => new Clock(processor),
        m35fd: () => new M35fd(processor, disk, driveId),
        hmd2043: () => new Hmd2043(processor, disk),
        sped3: () => new Sped3(processor),
        speaker: () => new Speaker(processor, play),
        speaker2: () => new TwoChannelSpeaker(processor, play),
        none: () => undefined,
      };
      this.video = display;
      this.devices = deviceOrder.map((name) => makers[name]());
      this.keyboard = this.devices.find((device) => device instanceof Keyboard);
      this.clock = this.devices.find((device) => device instanceof Clock);
      this.vectors = this.devices.find((device) => device instanceof Sped3);
      this.drives = this.devices.filter((device) => device instanceof M35fd || device instanceof Hmd2043);
    }
    this.peripherals = [...new Set([...this.devices, this.video, this.ring])].filter((each) => each !== undefined);
  }

  get deviceCount(): number {
    return this.devices.length;
  }

  get armed(): boolean {
    return this.devices.some((device) => device?.armed);
  }

  get busy(): boolean {
    return this.drives.some(({ dueAt }) => Number.isFinite(dueAt));
  }

  /** The cycle at which a device next does something unasked. */
  get dueAt(): number {
    let earliest = this.clock?.dueAt ?? Number.POSITIVE_INFINITY;
    for (const { dueAt } of this.drives) earliest = Math.min(earliest, dueAt);
    return earliest;
  }

  catchUp(): void {
    this.clock?.catchUp();
    for (let at = 0; at < this.drives.length; at++) this.drives[at].catchUp();
  }

  writesTo(cell: number): boolean {
    return this.ring !== undefined && cell >= RING_ADDRESS && cell < RING_ADDRESS + RING_WORDS;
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
    const command = device && commandOf(device, number);
    this.state.commanded = true;
    if (!device || !command) {
      const reason = device ? `the ${device.name} has no command ${number}` : `there is no device ${index}`;
      this.state.unanswered = reason;
      this.listener?.({ kind: "warning", cycle, message: `HWI does nothing: ${reason}`, address });
      return;
    }
    this.listener?.({
      kind: "call",
      cycle,
      number,
      name: `${device.name}: ${command.name}`,
      args: command.takesB ? [toSigned(cells[B])] : [],
    });
    // What fell due during this instruction belongs to the devices' old settings.
    this.catchUp();
    command.run(cells[B]);
  }

  debugInstruction(word: number): string | undefined {
    return this.hasDebugInstructions ? debugInstructionOf(word) : undefined;
  }

  log(name: string, operand: number): void {
    const args = name === "PRINT" ? [toSigned(operand)] : [];
    this.listener?.({ kind: "call", cycle: this.processor.cycles, number: 0, name, args });
  }
}
