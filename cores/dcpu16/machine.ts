/** The DCPU-16 as a machine: the CPU, and the devices that wiring.ts gives its version. */
import type { Segment } from "../backend.ts";
import type { DeviceState, Fault, Machine, MachineDescription, Snapshot, Status } from "../machine.ts";
import { PC } from "./cells.ts";
import { CLOCK_HZ } from "./devices/clock.ts";
import { createFont } from "./devices/font.ts";
import { KEY_ALIASES, KEYS } from "./devices/keys.ts";
import { Screen } from "./devices/screen.ts";
import { Inspector } from "./inspector.ts";
import type { Processor, ProcessorState } from "./processor.ts";
import { type Settings, Wiring } from "./wiring.ts";

const CYCLES_PER_FRAME = 2000;
/** Keeps the CPU's counters small integers. */
const LONGEST_SLICE = 1 << 20;

interface State {
  processor: ProcessorState;
  peripherals: object[];
}

export class Dcpu16Machine implements Machine {
  readonly description: MachineDescription;
  readonly display: Screen;
  readonly cpu: Inspector;
  readonly exitCode = undefined;
  private readonly wiring: Wiring;
  private readonly processor: Processor;

  constructor(settings: Settings, image: readonly Segment[]) {
    this.description = {
      title: `DCPU-16 ${settings.version}`,
      clockHz: CLOCK_HZ,
      cyclesPerFrame: CYCLES_PER_FRAME,
      keys: KEYS,
      keyAliases: KEY_ALIASES,
      keyboard: "characters",
      tapMs: 40,
    };
    this.wiring = new Wiring(settings);
    this.processor = this.wiring.processor;
    this.display = new Screen(this.processor, this.wiring.video, settings.whiteOnBlack);
    this.cpu = new Inspector(this.wiring);

    const { font } = this.wiring.video.map;
    if (font !== 0) this.processor.cells.set(createFont(), font);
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
    const { processor } = this;
    const { clock } = this.wiring;
    if (processor.status === "halted") {
      processor.cycles = Math.max(processor.cycles, Math.ceil(target));
      clock?.discardTicks();
    }
    while (processor.status === "running" && processor.cycles < target) {
      const { probe } = processor;
      if (probe) {
        if (probe.execute(processor.cells[PC])) return;
        processor.executeProbed(probe);
      } else {
        const remaining = Math.min(target, clock?.dueAt ?? target) - processor.cycles;
        processor.execute(processor.interruptWaiting ? 1 : Math.ceil(Math.min(remaining, LONGEST_SLICE)) | 0);
      }
      clock?.catchUp();
      processor.dispatch();
    }
  }

  setKey(key: string, down: boolean): void {
    this.wiring.keyboard.setKey(key, down);
  }

  devices(): DeviceState[] {
    const states = this.wiring.peripherals.map((peripheral) => peripheral.inspect());
    const { version, queue, queueing } = this.processor;
    if (version === "1.1") return states;
    const values = { queueing: queueing ? "on" : "off", waiting: queue.join(" ") || "none" };
    return [...states, { name: "Interrupts", values }];
  }

  snapshot(): State {
    const peripherals = this.wiring.peripherals.map(({ state }) => structuredClone(state));
    return { processor: this.processor.snapshot(), peripherals };
  }

  restore(snapshot: Snapshot): void {
    const { processor, peripherals } = snapshot as State;
    this.processor.restore(processor);
    this.wiring.peripherals.forEach((peripheral, index) => {
      peripheral.state = structuredClone(peripherals[index]);
    });
  }
}
