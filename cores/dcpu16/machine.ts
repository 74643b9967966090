/** The DCPU-16 as a machine: the CPU, and the devices that wiring.ts gives its version. */

import type { Segment } from "../backend.ts";
import type { Display } from "../display.ts";
import type { DeviceState, Fault, Machine, MachineDescription, Snapshot, Status } from "../machine.ts";
import { blankScreenClues } from "./blank-screen.ts";
import { PC } from "./cells.ts";
import { CLOCK_HZ } from "./devices/clock.ts";
import { fontNamed } from "./devices/font.ts";
import { DISK_KEY_ALIASES, DISK_KEYS, KEY_ALIASES, KEYS } from "./devices/keys.ts";
import { Screen } from "./devices/screen.ts";
import { VectorScreen } from "./devices/vector-screen.ts";
import { Inspector } from "./inspector.ts";
import type { Processor, ProcessorState } from "./processor.ts";
import type { Settings } from "./settings.ts";
import { Wiring } from "./wiring.ts";

const CYCLES_PER_FRAME = 2000;
/** Keeps the CPU's counters small integers. */
const LONGEST_SLICE = 1 << 20;

interface State {
  processor: ProcessorState;
  wiring: Wiring["state"];
  peripherals: object[];
}

export class Dcpu16Machine implements Machine {
  readonly description: MachineDescription;
  readonly screen: Screen;
  readonly display: Display;
  readonly exporters: Machine["exporters"];
  readonly cpu: Inspector;
  readonly exitCode = undefined;
  readonly wiring: Wiring;
  private readonly processor: Processor;

  constructor(settings: Settings, image: readonly Segment[]) {
    this.wiring = new Wiring(settings);
    this.processor = this.wiring.processor;
    const { vectors, drives } = this.wiring;
    const drive = drives.at(0);
    this.description = {
      title: `DCPU-16 ${settings.version}`,
      clockHz: CLOCK_HZ,
      cyclesPerFrame: CYCLES_PER_FRAME,
      keys: drive ? [...KEYS, ...DISK_KEYS] : KEYS,
      keyAliases: { ...KEY_ALIASES, ...(drive && DISK_KEY_ALIASES) },
      keyboard: "characters",
      tapMs: 40,
    };
    this.screen = new Screen(this.wiring, settings);
    this.display = vectors ? new VectorScreen(this.processor, this.screen, vectors) : this.screen;
    this.exporters = drive && { img: () => drive.image() };
    this.cpu = new Inspector(this.wiring);

    const { font } = this.wiring.video.map;
    if (font !== 0) this.processor.cells.set(fontNamed(settings.font), font);
    for (const { address, data } of image) this.processor.cells.set(data, address);
  }

  get cycles(): number {
    return this.processor.cycles;
  }

  get instructions(): number {
    return this.processor.instructions;
  }

  get status(): Status {
    return this.processor.status;
  }

  get fault(): Fault | undefined {
    return this.processor.fault;
  }

  get listener(): Machine["listener"] {
    return this.wiring.listener;
  }

  set listener(listener: Machine["listener"]) {
    this.wiring.listener = listener;
  }

  /** Slices end wherever an interrupt could be taken, so where else they end makes no difference. */
  runUntil(target: number): void {
    const { processor, wiring } = this;
    if (processor.status === "halted") {
      processor.cycles = Math.max(processor.cycles, Math.ceil(target));
      wiring.clock?.discardTicks();
    }
    while (processor.status === "running" && processor.cycles < target) {
      const { probe } = processor;
      if (probe) {
        if (probe.execute(processor.cells[PC])) return;
        processor.executeProbed(probe);
      } else {
        const remaining = Math.min(target, wiring.dueAt) - processor.cycles;
        processor.execute(processor.interruptWaiting ? 1 : Math.ceil(Math.min(remaining, LONGEST_SLICE)) | 0);
      }
      wiring.catchUp();
      processor.dispatch();
    }
  }

  setKey(key: string, down: boolean): void {
    const { keyboard, ring, drives } = this.wiring;
    keyboard?.setKey(key, down);
    ring?.setKey(key, down);
    if (down && DISK_KEYS.includes(key)) for (const drive of drives) drive.setInserted(key === DISK_KEYS[0]);
  }

  devices(): DeviceState[] {
    const states = this.wiring.peripherals.map((peripheral) => peripheral.inspect());
    const { version, queue, queueing } = this.processor;
    if (version === "1.1") return states;
    const values = { queueing: queueing ? "on" : "off", waiting: queue.join(" ") || "none" };
    return [...states, { name: "Interrupts", values }];
  }

  blankScreenClues(): string[] {
    return blankScreenClues(this.wiring, this.screen);
  }

  snapshot(): State {
    const peripherals = this.wiring.peripherals.map(({ state }) => structuredClone(state));
    return { processor: this.processor.snapshot(), wiring: { ...this.wiring.state }, peripherals };
  }

  restore(snapshot: Snapshot): void {
    const { processor, wiring, peripherals } = snapshot as State;
    this.wiring.state = { ...wiring };
    this.processor.restore(processor);
    this.wiring.peripherals.forEach((peripheral, index) => {
      peripheral.state = structuredClone(peripherals[index]);
    });
  }
}
