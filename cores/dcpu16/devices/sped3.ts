/** The Mackapar SPED-3 vector display. It reads its vertices live from RAM, and turns the shorter way round. */
import type { DeviceState } from "../../machine.ts";
import { hex } from "../../support/numerals.ts";
import { B, C, X, Y } from "../cells.ts";
import type { Command, Computer, Device } from "./device.ts";

export const SPED3_ID = 0x42babf3c;
export const MOST_VERTICES = 128;
const CYCLES_PER_DEGREE = 2000;

export class Sped3 implements Device {
  readonly name = "sped3";
  readonly id = SPED3_ID;
  readonly version = 3;
  readonly maker = 0x1eb37e91;
  /** At cycle `since` it began to turn `by` so many degrees, `from` an angle. */
  state = { address: 0, count: 0, from: 0, by: 0, since: 0 };
  private readonly computer: Computer;

  readonly commands: readonly Command[] = [
    { name: "poll", takesB: false, run: () => this.poll() },
    { name: "map vertices", takesB: false, run: () => this.map() },
    { name: "turn", takesB: false, run: () => this.turn(this.computer.cells[X] % 360) },
  ];

  constructor(computer: Computer) {
    this.computer = computer;
  }

  /** In whole degrees, from 0 to 359. */
  get angle(): number {
    const { from, by } = this.state;
    return (from + Math.sign(by) * this.turned + 360) % 360;
  }

  inspect(): DeviceState {
    const { address, count } = this.state;
    const vertices = count === 0 ? "none" : `${count} at ${hex(address, 4)}`;
    return { name: "SPED-3", values: { vertices, angle: `${this.angle}°` } };
  }

  private get turned(): number {
    const { by, since } = this.state;
    return Math.min(Math.abs(by), Math.floor((this.computer.cycles - since) / CYCLES_PER_DEGREE));
  }

  private poll(): void {
    const turning = this.turned < Math.abs(this.state.by);
    this.computer.cells[B] = this.state.count === 0 ? 0 : turning ? 2 : 1;
    this.computer.cells[C] = 0;
  }

  private map(): void {
    const { cells } = this.computer;
    Object.assign(this.state, { address: cells[X], count: Math.min(MOST_VERTICES, cells[Y]) });
  }

  /** A program may ask more often than a degree takes, so the part of a degree that is under way still counts. */
  private turn(target: number): void {
    const { cycles } = this.computer;
    const from = this.angle;
    const underWay = this.turned < Math.abs(this.state.by) ? (cycles - this.state.since) % CYCLES_PER_DEGREE : 0;
    Object.assign(this.state, { from, by: ((target - from + 540) % 360) - 180, since: cycles - underWay });
  }
}
