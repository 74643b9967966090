import type { CallStackState } from "../call-stack.ts";
import type { DeviceState, Fault, Machine, MachineDescription, Snapshot, Status } from "../machine.ts";
import { isDead, run } from "../z80/cpu/run.ts";
import type { Z80State } from "../z80/cpu/z80.ts";
import { Board, type Hardware } from "./board.ts";
import { Cassette } from "./cassette.ts";
import { blankScreenClues } from "./clues.ts";
import { describeDevices } from "./devices.ts";
import { SpectrumDisplay } from "./display.ts";
import type { MachineImage } from "./formats/types.ts";
import { snapshotExporters } from "./formats/write.ts";
import { imageOf, loadImage } from "./image.ts";
import { Inspector } from "./inspector.ts";
import { KEY_ALIASES, KEYS } from "./keyboard.ts";
import { RAM_START, SCREEN_SIZE } from "./memory-map.ts";
import { romFault } from "./rom/faults.ts";
import type { TapeDeckState } from "./tape-deck.ts";

const KEYBOARD = {
  keys: KEYS,
  keyAliases: KEY_ALIASES,
  keyboard: "switches",
  // BASIC takes a key for a new press only after five frames without it.
  tapMs: 120,
} as const;

interface SpectrumState {
  cpu: Z80State;
  calls: CallStackState;
  instructions: number;
  frameStart: number;
  ram: Uint8Array;
  latch: number;
  missed: number;
  extras: object;
  keys: string[];
  thisFrame: Int32Array;
  lastFrame: Int32Array;
  deck?: TapeDeckState;
}

/** A ZX Spectrum. Its board makes it a 48K or a 128K. */
export class Spectrum implements Machine {
  readonly description: MachineDescription;
  readonly exitCode = undefined;
  readonly display: SpectrumDisplay;
  readonly cpu: Inspector;
  readonly tape: Cassette | undefined;
  readonly exporters = {
    ...snapshotExporters(() => this.image()),
    scr: () => Uint8Array.from({ length: SCREEN_SIZE }, (_, offset) => this.board.shownByte(RAM_START + offset)),
  };

  readonly board: Board;
  /** Those that the CPU's own count no longer holds. */
  private earlierInstructions = 0;

  constructor(hardware: Hardware, image: MachineImage, BoardKind: new (hardware: Hardware) => Board = Board) {
    this.board = new BoardKind(hardware);
    const { title, timing } = this.board.model;
    this.description = { title, clockHz: timing.clockHz, cyclesPerFrame: timing.frameT, ...KEYBOARD };
    this.tape = this.board.deck && new Cassette(this.board.deck, this.board);
    loadImage(this.board, image);
    this.display = new SpectrumDisplay(this.board);
    this.cpu = new Inspector(this.board);
  }

  get cycles(): number {
    return this.board.cycles;
  }

  get instructions(): number {
    return this.earlierInstructions + this.board.cpu.executed;
  }

  get status(): Status {
    if (!isDead(this.board.cpu)) return "running";
    return this.fault ? "faulted" : "halted";
  }

  get fault(): Fault | undefined {
    const { cpu } = this;
    return isDead(this.board.cpu) ? romFault(cpu.pc, (address) => cpu.peek(address)) : undefined;
  }

  get listener(): Machine["listener"] {
    return this.board.listener;
  }

  set listener(listener: Machine["listener"]) {
    this.board.listener = listener;
  }

  runUntil(target: number): void {
    const { board } = this;
    const { cpu } = board;
    const { frameT, interruptT } = board.model.timing;
    const dead = isDead(cpu);
    if (dead) this.passTime(Math.ceil(target));
    for (let going = !dead; going && this.cycles < target; ) {
      going = run(cpu, Math.min(Math.ceil(target) - board.frameStart, frameT) | 0, interruptT);
      if (cpu.t >= frameT) this.endFrame();
    }
    board.catchUp();
  }

  setKey(key: string, down: boolean): void {
    this.board.keyboard.set(key, down);
  }

  devices(): DeviceState[] {
    return describeDevices(this.board);
  }

  blankScreenClues(): string[] {
    return blankScreenClues(this.board);
  }

  image(): MachineImage {
    return imageOf(this.board);
  }

  snapshot(): SpectrumState {
    const { cpu, frameStart, memory, latch, keyboard, history, deck, missed, model } = this.board;
    return {
      cpu: cpu.snapshot(),
      calls: cpu.calls.snapshot(),
      instructions: this.instructions,
      frameStart,
      ram: memory.slice(RAM_START, model.ramEnd),
      latch,
      missed,
      extras: this.board.snapshotExtras(),
      keys: [...keyboard.held],
      thisFrame: history.current.snapshot(),
      lastFrame: history.previous.snapshot(),
      ...(deck && { deck: { ...deck.state } }),
    };
  }

  restore(snapshot: Snapshot): void {
    const state = snapshot as SpectrumState;
    const { board } = this;
    board.cpu.restore(state.cpu);
    board.cpu.calls.restore(state.calls);
    this.earlierInstructions = state.instructions - board.cpu.executed;
    board.frameStart = state.frameStart;
    board.memory.set(state.ram, RAM_START);
    board.latch = state.latch | 0;
    board.missed = state.missed;
    board.restoreExtras(state.extras);
    board.keyboard.hold(state.keys);
    board.history.current.restore(state.thisFrame);
    board.history.previous.restore(state.lastFrame);
    board.history.revision++;
    if (board.deck && state.deck) board.deck.state = { ...state.deck };
  }

  private endFrame(): void {
    const { board } = this;
    const { frameT } = board.model.timing;
    board.cpu.t -= frameT;
    board.frameStart += frameT;
    board.history.endFrame();
    this.earlierInstructions += board.cpu.takeExecuted();
  }

  /** With the CPU halted for good, nothing but FLASH moves on the screen. */
  private passTime(target: number): void {
    if (target <= this.cycles || !Number.isFinite(target)) return;
    const { board } = this;
    const { frameT } = board.model.timing;
    const frames = Math.floor((target - board.frameStart) / frameT);
    for (let frame = 0; frame < Math.min(frames, 2); frame++) board.history.endFrame();
    board.frameStart += frames * frameT;
    board.cpu.t = (target - board.frameStart) | 0;
  }
}
