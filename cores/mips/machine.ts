import type { Assembly, StartSetup } from "../backend.ts";
import type { Cpu, Probe } from "../cpu.ts";
import type { Display } from "../display.ts";
import type { ConsoleState, GuestConsole } from "../guest-console.ts";
import type { DeviceState, Fault, Machine, MachineDescription, Status } from "../machine.ts";
import { passArguments } from "../mars/arguments.ts";
import { Exception } from "../mars/cpu/exception.ts";
import { Memory, type MemoryState } from "../mars/cpu/memory.ts";
import { KEYS, Keyboard, type KeyboardState } from "../mars/devices/keyboard.ts";
import type { TextDisplay, TextDisplayState } from "../mars/devices/text-display.ts";
import { inspect } from "../mars/inspector.ts";
import { LAYOUTS, type LayoutName } from "../mars/memory-map.ts";
import { dispatch, MARS_SERVICES } from "../mars/services/dispatch.ts";
import { Guest, type GuestState } from "../mars/services/guest.ts";
import { hex } from "../support/numerals.ts";
import { Processor, type ProcessorState } from "./cpu/processor.ts";
import { badPcFault, faultOf, returnedFromMain } from "./faults.ts";
import { createHost, type HostSettings } from "./hosts/create.ts";
import type { Host } from "./hosts/host.ts";

export interface MipsSettings extends HostSettings {
  layout: LayoutName;
  delaySlots: boolean;
  selfModifying: boolean;
  /** As in SPIM, the code that the run began in may end it with `jr $ra`. */
  mainReturns: boolean;
  arguments: readonly string[];
  clockHz: number;
}

interface MipsSnapshot {
  status: Status;
  fault: Fault | undefined;
  processor: ProcessorState;
  memory: MemoryState;
  guest: GuestState;
  console: ConsoleState;
  keyboard: KeyboardState;
  textDisplay: TextDisplayState | undefined;
  host: object | undefined;
}

const FRAMES_PER_SECOND = 50;
/** Keeps the fast loop's counter a small integer. */
const LONGEST_BURST = 1 << 20;
/** A key is one event with no queue behind it, so taps must be further apart than a game's turns of 50 ms. */
const TAP_MS = 60;

/** MARS 4.5 as a machine: the CPU, its memory, the syscalls, the keyboard and one host. */
export class MipsMachine implements Machine {
  readonly description: MachineDescription;
  readonly display: Display;
  readonly console: GuestConsole;
  readonly cpu: Cpu;
  status: Status = "running";
  fault: Fault | undefined;
  private readonly program: Assembly;
  private readonly memory: Memory;
  private readonly processor: Processor;
  private readonly guest: Guest;
  private readonly host: Host;
  private readonly keyboard: Keyboard;
  private readonly textDisplay: TextDisplay | undefined;
  private readonly tools: readonly (Keyboard | TextDisplay)[];
  private readonly returnAddress: number;
  private readonly mainReturns: boolean;
  private probe: Probe | undefined;

  constructor(program: Assembly & { entry: number }, settings: MipsSettings, { seed, disk }: StartSetup) {
    this.program = program;
    this.mainReturns = settings.mainReturns;
    this.memory = new Memory(LAYOUTS[settings.layout], program.segments, settings.selfModifying);
    this.processor = new Processor(this.memory, settings.delaySlots, () =>
      dispatch(services, this.guest, this.status === "input"),
    );
    this.processor.goTo(program.entry);
    passArguments(settings.arguments, this.processor.core.registers, this.memory);

    this.guest = new Guest(this.processor, this.memory, settings.clockHz, seed, disk);
    this.console = this.guest.console;
    this.host = createHost(settings, this.guest, seed);
    this.display = this.host.display;
    const services = { ...MARS_SERVICES, ...this.host.services };
    this.keyboard = new Keyboard(this.memory);
    this.textDisplay = this.host.textDisplay;
    this.tools = this.textDisplay ? [this.keyboard, this.textDisplay] : [this.keyboard];
    this.memory.devices.push(...this.tools);

    this.cpu = inspect({
      layout: settings.layout,
      processor: this.processor,
      memory: this.memory,
      services,
      attach: (probe) => this.attach(probe),
      changed: (what) => this.resumeAfter(what),
    });
    this.returnAddress = this.cpu.architecture.convention.returnAddress;
    this.description = {
      title: settings.host === "console" ? "MIPS32" : `MIPS32 with the ${settings.host} host`,
      clockHz: settings.clockHz,
      cyclesPerFrame: Math.round(settings.clockHz / FRAMES_PER_SECOND),
      keys: KEYS,
      keyAliases: { " ": "space", return: "enter", esc: "escape", del: "delete" },
      keyboard: "characters",
      tapMs: TAP_MS,
    };
  }

  get cycles(): number {
    return this.processor.cycles;
  }

  get instructions(): number {
    return this.processor.instructions;
  }

  get exitCode(): number | undefined {
    return this.guest.exitCode;
  }

  get listener(): Machine["listener"] {
    return this.guest.listener;
  }

  set listener(listener: Machine["listener"]) {
    this.guest.listener = listener;
  }

  runUntil(target: number): void {
    const { processor, guest } = this;
    const end = Math.ceil(target);
    if (this.status === "halted") processor.cycles = Math.max(processor.cycles, end);
    // The probe was asked about a waiting syscall when it first came up.
    if (this.status === "input" && processor.cycles < end) this.execute(1);
    while (this.status === "running" && processor.cycles < end) {
      if (guest.wakeAt > processor.cycles) processor.cycles = Math.min(guest.wakeAt, end);
      else if (!this.advance(Math.min(end - processor.cycles, LONGEST_BURST))) return;
    }
  }

  setKey(key: string, down: boolean): void {
    if (down) this.keyboard.press(key);
  }

  devices(): DeviceState[] {
    const { heapEnd, wakeAt, files, clockHz } = this.guest;
    const ms = (cycles: number): string => `${Math.floor((cycles * 1000) / clockHz)} ms`;
    const sleep = wakeAt > this.cycles ? `${ms(wakeAt - this.cycles)} to go` : "no";
    const values = { time: ms(this.cycles), sleeping: sleep, "heap end": hex(heapEnd, 8), ...files.describe() };
    return [...(this.host.devices?.() ?? []), ...this.tools.map((tool) => tool.describe()), { name: "System", values }];
  }

  writtenFiles(): Map<string, Uint8Array> {
    return this.guest.files.writtenFiles();
  }

  snapshot(): MipsSnapshot {
    return {
      status: this.status,
      fault: this.fault && { ...this.fault },
      processor: this.processor.snapshot(),
      memory: this.memory.snapshot(),
      guest: this.guest.snapshot(),
      console: this.console.snapshot(),
      keyboard: this.keyboard.snapshot(),
      textDisplay: this.textDisplay?.snapshot(),
      host: this.host.snapshot?.(),
    };
  }

  restore(state: MipsSnapshot): void {
    this.status = state.status;
    this.fault = state.fault && { ...state.fault };
    this.processor.restore(state.processor);
    this.memory.restore(state.memory);
    this.guest.restore(state.guest);
    this.console.restore(state.console);
    this.keyboard.restore(state.keyboard);
    if (state.textDisplay) this.textDisplay?.restore(state.textDisplay);
    if (state.host) this.host.restore?.(state.host);
  }

  /** Takes an interrupt, or runs some instructions. False if the probe wants to stop. */
  private advance(budget: number): boolean {
    const { processor, probe, textDisplay } = this;
    const pc = processor.core.pc >>> 0;
    const returned = probe !== undefined && pc === this.returnAddress;
    if (returned && probe.execute(pc)) return false;
    if ((this.keyboard.interrupting || textDisplay?.interrupting) && this.interrupt()) return true;
    if (probe && !returned && processor.fetch() && probe.execute(pc)) return false;

    const untilReady = textDisplay?.readyAt === undefined ? budget : textDisplay.readyAt - processor.instructions;
    this.execute(probe ? 1 : Math.min(budget, untilReady));
    return true;
  }

  private execute(budget: number): void {
    const { processor, textDisplay } = this;
    const code = processor.fetch();
    if (!code) {
      this.leaveCode();
      return;
    }
    try {
      const outcome = processor.run(code, budget);
      if (outcome === "waiting") this.status = "input";
      else if (outcome === "spinning" && !this.expectsInterrupt()) this.status = "halted";
      else this.status = this.guest.exitCode === undefined ? "running" : "exited";
    } catch (thrown) {
      if (!(thrown instanceof Exception)) throw thrown;
      this.raise(thrown);
    }
    if (textDisplay?.readyAt === processor.instructions) textDisplay.finish();
  }

  /** In MARS, a program that comes to a text address with no instruction has finished. */
  private leaveCode(): void {
    const { pc } = this.processor.core;
    const droppedOff = (pc & 3) === 0 && this.memory.codeAt(pc);
    if (droppedOff || (this.mainReturns && returnedFromMain(this.processor, this.memory))) {
      this.guest.exitCode = 0;
      this.status = "exited";
    } else {
      this.fault = badPcFault(this.processor, this.memory);
      this.status = "faulted";
    }
  }

  private interrupt(): boolean {
    const tool = this.tools.find(({ interrupting }) => interrupting);
    if (!tool || !this.processor.interruptsOn || this.processor.flow.inSlot) return false;
    tool.interrupting = false;
    const message = `the ${tool === this.keyboard ? "keyboard" : "text display"} interrupted, and there is no handler`;
    const hint = `put one at \`.ktext ${hex(this.memory.layout.exceptionHandler)}\`, or leave bit 1 of the control register clear`;
    this.raise(new Exception("interrupt", message, hint), tool.causeBit);
    return true;
  }

  private expectsInterrupt(): boolean {
    const { keyboard, textDisplay: display } = this;
    const displayWill =
      display && (display.interrupting || (display.interruptEnabled && display.readyAt !== undefined));
    return this.processor.interruptsOn && (keyboard.interruptEnabled || displayWill === true);
  }

  private raise(exception: Exception, interruptBits?: number): void {
    const handled = this.processor.enterHandler(exception, interruptBits);
    this.status = handled ? "running" : "faulted";
    if (!handled) this.fault = faultOf(exception, this.processor.core, this.memory, this.program);
  }

  private attach(probe: Probe | undefined): void {
    this.probe = probe;
    this.memory.attach(probe);
  }

  /** A change from outside may free a halted program, and a new program counter starts afresh from any state. */
  private resumeAfter(change: "data" | "pc"): void {
    if (change === "data" && this.status !== "halted") return;
    this.status = "running";
    this.fault = this.guest.exitCode = undefined;
    this.guest.wakeAt = 0;
  }
}
