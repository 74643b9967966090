/**
 * The Mackapar M35FD floppy drive. A transfer runs in the background, and its sector is copied only when its time is
 * up: one boot loader reads over the very loop that it waits in. Clearing the error by a poll does not interrupt.
 */
import type { DeviceState } from "../../machine.ts";
import { B, C, X, Y } from "../cells.ts";
import type { Command, Computer, Device } from "./device.ts";
import { type Disk, Drive, type DriveState, SECTORS, SECTORS_PER_TRACK, type Transfer } from "./disk.ts";

export const M35FD_ID = 0x4fd524c5;
const CYCLES_PER_TRACK = 240;
const CYCLES_PER_SECTOR = 1668;
const STATES = ["empty", "ready", "write-protected", "busy"];
const State = { EMPTY: 0, READY: 1, PROTECTED: 2, BUSY: 3 } as const;
const Failure = { NONE: 0, BUSY: 1, NO_DISK: 2, PROTECTED: 3, EJECTED: 4, BAD_SECTOR: 5 } as const;

export class M35fd extends Drive implements Device {
  readonly name = "m35fd";
  readonly id: number;
  readonly version = 0x000b;
  readonly maker = 0x1eb37e91;
  state: DriveState & { error: number; message: number; track: number } = {
    inserted: true,
    written: {},
    error: Failure.NONE,
    message: 0,
    track: 0,
  };

  readonly commands: readonly Command[] = [
    { name: "poll", takesB: false, run: () => this.poll() },
    { name: "set interrupt", takesB: false, run: () => Object.assign(this.state, { message: this.computer.cells[X] }) },
    { name: "read sector", takesB: false, run: () => this.begin(false) },
    { name: "write sector", takesB: false, run: () => this.begin(true) },
  ];

  constructor(computer: Computer, disk: Disk, id = M35FD_ID) {
    super(computer, disk);
    this.id = id;
  }

  get armed(): boolean {
    return this.state.message !== 0;
  }

  inspect(): DeviceState {
    const { error, track, message } = this.state;
    const interrupt = message === 0 ? "off" : String(message);
    return { name: "M35FD", values: { state: STATES[this.status], error: `${error}`, track: `${track}`, interrupt } };
  }

  protected transferred(): void {
    this.announce();
  }

  protected diskChanged(abandoned: Transfer | undefined): void {
    if (abandoned) this.state.error = Failure.EJECTED;
    this.announce();
  }

  private get status(): number {
    if (!this.state.inserted) return State.EMPTY;
    if (this.state.pending) return State.BUSY;
    return this.disk.locked ? State.PROTECTED : State.READY;
  }

  private poll(): void {
    this.computer.cells[B] = this.status;
    this.computer.cells[C] = this.state.error;
    this.state.error = Failure.NONE;
  }

  private begin(writing: boolean): void {
    const { state, computer } = this;
    const [sector, address] = [computer.cells[X], computer.cells[Y]];
    const error = this.refusal(writing, sector);
    computer.cells[B] = Number(error === Failure.NONE);
    if (error === Failure.NONE) {
      const track = Math.floor(sector / SECTORS_PER_TRACK);
      const dueAt = computer.cycles + Math.abs(track - state.track) * CYCLES_PER_TRACK + CYCLES_PER_SECTOR;
      Object.assign(state, { track, pending: { writing, sector, count: 1, address, dueAt } });
    } else if (error === state.error) return;
    else state.error = error;
    this.announce();
  }

  private refusal(writing: boolean, sector: number): number {
    if (this.status === State.EMPTY) return Failure.NO_DISK;
    if (this.status === State.BUSY) return Failure.BUSY;
    if (writing && this.disk.locked) return Failure.PROTECTED;
    return sector < SECTORS ? Failure.NONE : Failure.BAD_SECTOR;
  }

  /** The state or the error has changed. */
  private announce(): void {
    if (this.armed) this.computer.raise(this.state.message);
  }
}
