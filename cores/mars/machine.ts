import type { Architecture } from "../architecture.ts";
import type { StartSetup } from "../backend.ts";
import type { Cpu } from "../cpu.ts";
import type { Display } from "../display.ts";
import type { ConsoleState, GuestConsole } from "../guest-console.ts";
import type { DeviceState, Fault, Machine, MachineDescription, Status } from "../machine.ts";
import { hex } from "../support/numerals.ts";
import { passArguments } from "./arguments.ts";
import { Exception } from "./cpu/exception.ts";
import type { Memory, MemoryState } from "./cpu/memory.ts";
import type { Outcome, Processor, ProcessorState } from "./cpu/processor.ts";
import { KEYS } from "./devices/keyboard.ts";
import type { Tool } from "./devices/tool.ts";
import { type Explainer, explainNext } from "./explain.ts";
import { Inspector } from "./inspector.ts";
import { dispatch } from "./services/dispatch.ts";
import { Guest, type GuestState } from "./services/guest.ts";
import type { Services } from "./services/service.ts";
import type { Surroundings } from "./surroundings.ts";

/** What a CPU brings to the machine. The processor has its memory loaded, and is at the program's entry. */
export interface MarsWiring extends Explainer {
  title: string;
  architecture: Architecture;
  services: Services;
  /** The program's own. */
  arguments: readonly string[];
  clockHz: number;
  /** How to put a handler in place, as in "put one at ...". */
  handlerHint: string;
  surround(guest: Guest): Surroundings;
  /** Enters the handler for a `pc` outside the text segments, where a CPU has one. */
  trapsBadPc?(): boolean;
  /** The exit code of a program that has come to a place with no instruction. It is 0 if this is left out. */
  exitCodeOnLeaving?(): number;
  /** The report of an exception that no handler took. */
  faultOf(exception: Exception): Fault;
  /** The report of a `pc` outside the text segments, or nothing if that is how this program may end. */
  badPcFault(): Fault | undefined;
}

interface MarsSnapshot {
  status: Status;
  fault: Fault | undefined;
  processor: ProcessorState;
  memory: MemoryState;
  guest: GuestState;
  console: ConsoleState;
  tools: (object | undefined)[];
  host: object | undefined;
}

const FRAMES_PER_SECOND = 50;
/** Keeps the fast loop's counter a small integer. */
const LONGEST_BURST = 1 << 20;
/** A key is one event with no queue behind it, so taps must be further apart than a game's turns of 50 ms. */
const TAP_MS = 60;

/** A simulator in MARS's style as a machine: a CPU, its memory, the services, and what surrounds them. */
export class MarsMachine implements Machine {
  readonly description: MachineDescription;
  readonly display: Display;
  readonly console: GuestConsole;
  readonly cpu: Cpu;
  status: Status = "running";
  fault: Fault | undefined;
  private readonly wiring: MarsWiring;
  private readonly memory: Memory;
  private readonly processor: Processor;
  private readonly guest: Guest;
  private readonly surroundings: Surroundings;
  private readonly tools: readonly Tool[];
  /** Those that act by themselves as instructions run. */
  private readonly timedTools: readonly Tool[];
  private readonly returnAddress: number;

  constructor(wiring: MarsWiring, { seed, disk }: StartSetup) {
    const { title, architecture, processor, clockHz } = wiring;
    this.wiring = wiring;
    this.processor = processor;
    this.memory = processor.memory;
    this.guest = new Guest(processor, wiring.convention, clockHz, seed, disk);
    this.console = this.guest.console;
    this.surroundings = wiring.surround(this.guest);
    this.display = this.surroundings.display;
    const services = { ...wiring.services, ...this.surroundings.services };
    processor.syscall = () => dispatch(services, this.guest, this.status === "input");
    this.tools = this.surroundings.tools;
    this.timedTools = this.tools.filter((tool) => tool.quietFor);
    this.memory.devices.push(...this.tools);

    const explain = (): string => explainNext(wiring, services);
    this.cpu = new Inspector(architecture, processor, explain, (what) => this.resumeAfter(what));
    passArguments(wiring.arguments, this.guest, this.cpu);
    this.returnAddress = architecture.convention.returnAddress;
    this.description = {
      title,
      clockHz,
      cyclesPerFrame: Math.round(clockHz / FRAMES_PER_SECOND),
      keys: KEYS,
      keyAliases: { " ": "space", return: "enter", esc: "escape", del: "delete" },
      keyboard: "characters",
      tapMs: TAP_MS,
      ...this.surroundings.keys,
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
    if (this.status === "input" && processor.cycles < end) this.execute("again");
    while (this.status === "running" && processor.cycles < end) {
      if (guest.wakeAt > processor.cycles) processor.cycles = Math.min(guest.wakeAt, end);
      else if (!this.advance(Math.min(end - processor.cycles, LONGEST_BURST))) return;
    }
  }

  setKey(key: string, down: boolean): void {
    for (const tool of this.tools) tool.setKey?.(key, down);
  }

  devices(): DeviceState[] {
    const { heapEnd, wakeAt, files, clockHz } = this.guest;
    const ms = (cycles: number): string => `${Math.floor((cycles * 1000) / clockHz)} ms`;
    const sleep = wakeAt > this.cycles ? `${ms(wakeAt - this.cycles)} to go` : "no";
    const values = { time: ms(this.cycles), sleeping: sleep, "heap end": hex(heapEnd, 8), ...files.describe() };
    return [
      ...(this.surroundings.devices?.() ?? []),
      ...this.tools.flatMap((tool) => tool.describe?.() ?? []),
      { name: "System", values },
    ];
  }

  blankScreenClues(): string[] {
    return this.surroundings.blankScreenClues?.() ?? [];
  }

  writtenFiles(): Map<string, Uint8Array> {
    return this.guest.files.writtenFiles();
  }

  snapshot(): MarsSnapshot {
    return {
      status: this.status,
      fault: this.fault && { ...this.fault },
      processor: this.processor.snapshot(),
      memory: this.memory.snapshot(),
      guest: this.guest.snapshot(),
      console: this.console.snapshot(),
      tools: this.tools.map((tool) => tool.snapshot?.()),
      host: this.surroundings.snapshot?.(),
    };
  }

  restore(state: MarsSnapshot): void {
    this.status = state.status;
    this.fault = state.fault && { ...state.fault };
    this.processor.restore(state.processor);
    this.memory.restore(state.memory);
    this.guest.restore(state.guest);
    this.console.restore(state.console);
    for (const [index, tool] of this.tools.entries()) {
      const saved = state.tools[index];
      if (saved && tool.restore) tool.restore(saved);
      else Object.assign(tool, saved);
    }
    if (state.host) this.surroundings.restore?.(state.host);
  }

  /** Takes an interrupt, or runs some instructions. False if the probe wants to stop. */
  private advance(budget: number): boolean {
    const { processor } = this;
    const pc = processor.core.pc >>> 0;
    // There is no code at the return address, so the processor would not ask.
    if (pc === this.returnAddress && processor.probe?.execute(pc)) return false;
    for (const tool of this.tools) if (tool.interrupting && this.interrupt(tool)) return true;

    let quiet = budget;
    for (const tool of this.timedTools) quiet = Math.min(quiet, tool.quietFor?.() ?? quiet);
    return this.execute(quiet);
  }

  /** False if the probe wants to stop. */
  private execute(budget: number | "again"): boolean {
    const { processor } = this;
    const code = this.memory.fetch(processor.core.pc);
    if (!code) {
      this.leaveCode();
      return true;
    }
    let outcome: Outcome | undefined;
    try {
      outcome = budget === "again" ? processor.tryAgain(code) : processor.run(code, budget);
      if (outcome === "waiting") this.status = "input";
      else if (outcome === "spinning" && !this.expectsInterrupt()) this.status = "halted";
      else this.status = this.guest.exitCode === undefined ? "running" : "exited";
    } catch (thrown) {
      if (!(thrown instanceof Exception)) throw thrown;
      this.raise(thrown);
    }
    for (const tool of this.timedTools) tool.catchUp?.();
    return outcome !== "stopped";
  }

  /** In MARS, a program that comes to a text address with no instruction has finished. */
  private leaveCode(): void {
    const { pc } = this.processor.core;
    const droppedOff = pc % this.memory.text.grain === 0 && this.memory.codeAt(pc);
    if (!droppedOff && this.wiring.trapsBadPc?.()) return;
    this.fault = droppedOff ? undefined : this.wiring.badPcFault();
    this.status = this.fault ? "faulted" : "exited";
    if (!this.fault) this.guest.exitCode = this.wiring.exitCodeOnLeaving?.() ?? 0;
  }

  private interrupt(tool: Tool): boolean {
    if (!this.processor.accepts(tool.name) || this.processor.flow.inSlot) return false;
    this.processor.probe?.interrupt?.();
    tool.acknowledge?.();
    const hint = `${this.wiring.handlerHint}, or ${tool.silencer}`;
    this.raise(new Exception("interrupt", `the ${tool.name} interrupted, and there is no handler`, hint), tool.name);
    return true;
  }

  private expectsInterrupt(): boolean {
    for (const tool of this.tools) if (tool.mayInterrupt && this.processor.accepts(tool.name)) return true;
    return false;
  }

  private raise(exception: Exception, tool?: string): void {
    const handled = this.processor.enterHandler(exception, tool);
    this.status = handled ? "running" : "faulted";
    if (!handled) this.fault = this.wiring.faultOf(exception);
  }

  /** A change from outside may free a halted program, and a new program counter starts afresh from any state. */
  private resumeAfter(change: "data" | "pc"): void {
    if (change === "data" && this.status !== "halted") return;
    this.status = "running";
    this.fault = this.guest.exitCode = undefined;
    this.guest.wakeAt = 0;
  }
}
