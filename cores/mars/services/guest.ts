import type { MachineEvent } from "../../events.ts";
import { GuestConsole } from "../../guest-console.ts";
import type { Files } from "../../support/files.ts";
import type { Core } from "../cpu/core.ts";
import type { Memory } from "../cpu/memory.ts";
import type { Processor } from "../cpu/processor.ts";
import { doubleText, floatText } from "../java/print.ts";
import { bytesOfText, textOf } from "./characters.ts";
import { FileSystem, type FileSystemState } from "./file-system.ts";
import { RandomStreams } from "./random-streams.ts";
import type { ServiceConvention } from "./service.ts";

/** A syscall moves this many bytes in its one cycle. Each further one costs a cycle, so no loop can stall the host. */
const FREE_BYTES = 1024;
/** For the same reason, what a service costs that is slow for the host, once a program has made many such calls. */
const SLOW_SERVICE_CYCLES = 200;
const FREE_SLOW_SERVICES = 1000;

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

export interface GuestState {
  heapEnd: number;
  wakeAt: number;
  slowServices: number;
  exitCode: number | undefined;
  unreadInput: number[];
  unfinishedOutput: readonly number[];
  files: FileSystemState;
  randoms: [stream: number, state: number][];
}

/** The running program as a syscall sees it, and what the system keeps on its behalf. */
export class Guest {
  readonly core: Core;
  readonly registers: Int32Array;
  readonly memory: Memory;
  readonly convention: ServiceConvention;
  readonly console = new GuestConsole();
  readonly files: FileSystem;
  readonly randoms: RandomStreams;
  readonly clockHz: number;
  heapEnd: number;
  /** It sleeps until this cycle. */
  wakeAt = 0;
  exitCode: number | undefined;
  /** The rest of a character that a read of descriptor 0 ended in. */
  unreadInput: number[] = [];
  listener: ((event: MachineEvent) => void) | undefined;
  private slowServices = 0;
  /** The start of a character that `print` has not had the rest of. */
  private unfinishedOutput: readonly number[] = [];
  private readonly processor: Processor;

  constructor(processor: Processor, convention: ServiceConvention, clockHz: number, seed: number, disk: Files) {
    this.processor = processor;
    this.core = processor.core;
    this.registers = processor.core.registers;
    this.memory = processor.memory;
    this.convention = convention;
    this.clockHz = clockHz;
    this.heapEnd = this.memory.layout.heapBase;
    this.files = new FileSystem(disk);
    this.randoms = new RandomStreams(seed);
  }

  /** When the present instruction began. */
  get cycles(): number {
    return this.processor.cycles;
  }

  get instructions(): number {
    return this.processor.instructions;
  }

  /** The machine's time since power-on, rounded down. */
  get milliseconds(): number {
    return Math.floor((this.cycles * 1000) / this.clockHz);
  }

  get interruptsOn(): boolean {
    return this.processor.interruptsOn;
  }

  /** Such as "syscall 5", until a result is set. */
  get callName(): string {
    return `${this.convention.instruction} ${this.registers[this.convention.number]}`;
  }

  argumentName(index: number): string {
    return `\`${this.convention.registerName(this.convention.arguments[index])}\``;
  }

  setResult(value: number): void {
    this.registers[this.convention.result] = value;
  }

  /** Some services answer in the registers of their arguments. */
  setArgument(index: number, value: number): void {
    this.registers[this.convention.arguments[index]] = value;
  }

  setSingle(result: number): void {
    this.core.setSingle(this.convention.floatResult, result);
  }

  setDouble(result: number): void {
    this.core.setDouble(this.convention.floatResult, result);
  }

  sleep(ms: number): void {
    this.delay(Math.ceil((ms * this.clockHz) / 1000));
  }

  /** A C library may write a UTF-8 character a byte at a time. */
  print(bytes: Uint8Array): void {
    const earlier = this.unfinishedOutput;
    const all = earlier.length > 0 ? Uint8Array.from([...earlier, ...bytes]) : bytes;
    const whole = all.length - unfinishedBytes(all);
    if (earlier.length > 0 || whole < all.length) this.unfinishedOutput = [...all.subarray(whole)];
    this.console.write(textOf(all.subarray(0, whole)));
  }

  /** As C's `exit`. */
  endProcess(code: number): void {
    this.console.write(textOf(Uint8Array.from(this.unfinishedOutput)));
    this.unfinishedOutput = [];
    this.exitCode = code & 0xff;
  }

  warn(message: string): void {
    this.listener?.({ kind: "warning", cycle: this.cycles, message, address: this.core.pc >>> 0 });
  }

  read(address: number, count: number): Uint8Array {
    this.charge(count);
    return this.memory.loadBytes(address, count);
  }

  write(address: number, bytes: Uint8Array): void {
    this.charge(bytes.length);
    this.memory.storeBytes(address, bytes);
  }

  /** Up to a zero byte. */
  readString(address: number): string {
    const bytes = this.read(address, this.memory.stringLength(address) + 1);
    return (this.convention.utf8 ? UTF8.decode(bytes) : textOf(bytes)).slice(0, -1);
  }

  /** Text as the program's strings hold it. */
  encode(text: string): Uint8Array {
    return this.convention.utf8 ? new TextEncoder().encode(text) : bytesOfText(text);
  }

  chargeSlowService(): void {
    if (this.slowServices < FREE_SLOW_SERVICES) this.slowServices++;
    else this.delay(SLOW_SERVICE_CYCLES);
  }

  /** The float or double argument, as Java prints it. */
  floatText(precision: "float" | "double", register = this.convention.floatArgument): string {
    this.chargeSlowService();
    return precision === "float" ? floatText(this.core.single(register)) : doubleText(this.core.double(register));
  }

  snapshot(): GuestState {
    const { heapEnd, wakeAt, slowServices, exitCode } = this;
    return {
      heapEnd,
      wakeAt,
      slowServices,
      exitCode,
      unreadInput: [...this.unreadInput],
      unfinishedOutput: this.unfinishedOutput,
      files: this.files.snapshot(),
      randoms: this.randoms.snapshot(),
    };
  }

  restore(state: GuestState): void {
    this.heapEnd = state.heapEnd;
    this.wakeAt = state.wakeAt;
    this.slowServices = state.slowServices;
    this.exitCode = state.exitCode;
    this.unreadInput = [...state.unreadInput];
    this.unfinishedOutput = state.unfinishedOutput;
    this.files.restore(state.files);
    this.randoms.restore(state.randoms);
  }

  /** Comes before the transfer, because one that ends in a fault is work too. */
  private charge(bytes: number): void {
    const { start, end } = this.memory.layout.data;
    this.delay(Math.min(bytes, end - start) - FREE_BYTES);
  }

  delay(cycles: number): void {
    if (cycles > 0) this.wakeAt = Math.max(this.wakeAt, this.cycles + 1) + cycles;
  }
}

/** How many bytes at the end are only the start of a character. */
function unfinishedBytes(bytes: Uint8Array): number {
  for (let count = 1; count <= Math.min(3, bytes.length); count++) {
    const leadingOnes = Math.clz32(~bytes[bytes.length - count] << 24);
    if (leadingOnes !== 1) return leadingOnes > count && leadingOnes <= 4 ? count : 0;
  }
  return 0;
}
