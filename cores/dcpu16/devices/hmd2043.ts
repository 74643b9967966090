/** The Harold HMD2043 drive. Every command leaves a status in A. The CPU waits for a transfer unless a flag is set. */
import type { DeviceState } from "../../machine.ts";
import { A, B, C, X } from "../cells.ts";
import type { Command, Device } from "./device.ts";
import { Drive, type DriveState, SECTOR_WORDS, SECTORS, SECTORS_PER_TRACK, type Transfer } from "./disk.ts";

export const HMD2043_ID = 0x74fa4cae;
/** Crossing all 80 tracks takes 200 ms. */
const CYCLES_PER_TRACK = 20_000 / 79;
const CYCLES_PER_SECTOR = 1111;
const Status = { FINE: 0, NO_DISK: 1, NO_SECTOR: 2, PENDING: 3 } as const;
const Flag = { BACKGROUND: 1, DISK_CHANGES: 2 } as const;
const Cause = { NONE: 0, DISK_CHANGE: 1, READ: 2, WRITE: 3 } as const;
const MAKERS_OWN_DISK = 0x7fff;

export class Hmd2043 extends Drive implements Device {
  readonly name = "hmd2043";
  readonly id = HMD2043_ID;
  readonly version = 0x07c2;
  readonly maker = 0x21544948;
  state: DriveState & { flags: number; message: number; cause: number; causeStatus: number; head: number } = {
    inserted: true,
    written: {},
    flags: 0,
    message: 0xffff,
    cause: Cause.NONE,
    causeStatus: Status.FINE,
    head: 0,
  };

  readonly commands: Readonly<Record<number, Command>> = {
    0: this.command("is a disk in", false, () => this.answer({ [B]: Number(this.state.inserted) })),
    1: this.command("describe disk", false, () =>
      this.answerOfDisk({ [B]: SECTOR_WORDS, [C]: SECTORS, [X]: Number(this.disk.locked) }),
    ),
    2: this.command("get flags", false, () => this.answer({ [B]: this.state.flags })),
    3: this.command("set flags", true, (flags) => this.set({ flags })),
    4: this.command("cause of interrupt", false, () => this.answer({ [B]: this.state.cause }, this.state.causeStatus)),
    5: this.command("set interrupt", true, (message) => this.set({ message })),
    16: this.command("read sectors", true, (sector) => this.begin(false, sector)),
    17: this.command("write sectors", true, (sector) => this.begin(true, sector)),
    65535: this.command("disk quality", false, () => this.answerOfDisk({ [B]: MAKERS_OWN_DISK })),
  };

  get armed(): boolean {
    return (this.state.flags & Flag.DISK_CHANGES) !== 0;
  }

  inspect(): DeviceState {
    const { inserted, pending, flags, head } = this.state;
    const state = !inserted ? "empty" : pending ? "busy" : "ready";
    return { name: "HMD2043", values: { state, flags: `${flags}`, sector: `${head}` } };
  }

  protected transferred({ writing }: Transfer, status: number = Status.FINE): void {
    this.interrupt(writing ? Cause.WRITE : Cause.READ, status);
  }

  protected diskChanged(abandoned: Transfer | undefined): void {
    if (abandoned) this.transferred(abandoned, Status.NO_DISK);
    if (this.armed) this.interrupt(Cause.DISK_CHANGE, Status.FINE);
  }

  /** `run` gives the status. */
  private command(name: string, takesB: boolean, run: (b: number) => number): Command {
    return { name, takesB, run: (b) => this.answer({ [A]: run(b) }) };
  }

  private answer(registers: Record<number, number>, status: number = Status.FINE): number {
    Object.assign(this.computer.cells, registers);
    return status;
  }

  private answerOfDisk(registers: Record<number, number>): number {
    return this.state.inserted ? this.answer(registers) : Status.NO_DISK;
  }

  private set(changes: Partial<Hmd2043["state"]>): number {
    Object.assign(this.state, changes);
    return Status.FINE;
  }

  /** The drive has no status for a write to a locked disk. */
  private begin(writing: boolean, sector: number): number {
    const { state, computer } = this;
    const [count, address] = [computer.cells[C], computer.cells[X]];
    if (!state.inserted) return Status.NO_DISK;
    if (state.pending) return Status.PENDING;
    if (sector >= SECTORS || sector + count > SECTORS) return Status.NO_SECTOR;
    const tracks = Math.floor(Math.abs(sector - state.head) / SECTORS_PER_TRACK);
    const dueAt = computer.cycles + Math.floor(tracks * CYCLES_PER_TRACK) + count * CYCLES_PER_SECTOR;
    const begun = { writing, sector, count, address, dueAt };
    state.head = sector + count;
    if (state.flags & Flag.BACKGROUND) state.pending = begun;
    else {
      computer.cycles = dueAt;
      this.copy(begun);
    }
    return Status.FINE;
  }

  private interrupt(cause: number, causeStatus: number): void {
    this.set({ cause, causeStatus });
    this.computer.raise(this.state.message);
  }
}
