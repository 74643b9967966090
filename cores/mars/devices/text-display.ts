import type { DeviceState } from "../../machine.ts";
import type { Guest } from "../services/guest.ts";
import { CONTROL_SILENCER, describeControl, INTERRUPT_ENABLE, READY } from "./keyboard.ts";
import { TextScreen, type TextScreenState } from "./text-screen.ts";
import type { Tool } from "./tool.ts";

const BUSY_INSTRUCTIONS = 5;
const MOVE_CURSOR = 7;
const CLEAR = 12;

interface TextDisplayState {
  readyAt: number | undefined;
  interrupting: boolean;
  screen: TextScreenState | undefined;
}

/**
 * The transmitter of MARS's Keyboard and Display MMIO Simulator. What it shows is copied to the console. Its ready bit
 * cannot be written, where in MARS a program that clears it is stuck for good.
 */
export class TextDisplay implements Tool {
  readonly name = "text display";
  readonly silencer = CONTROL_SILENCER;
  interrupting = false;
  /** While it is busy, the instruction count at which it is done. */
  private readyAt: number | undefined;
  /** Undefined until the program has sent it something. */
  screen: TextScreen | undefined;
  private readonly guest: Guest;
  private readonly control: number;

  constructor(guest: Guest) {
    this.guest = guest;
    this.control = (guest.memory.layout.devices.start + 8) | 0;
    this.showReadiness();
  }

  get mayInterrupt(): boolean {
    return this.interrupting || (this.interruptEnabled && this.readyAt !== undefined);
  }

  private get interruptEnabled(): boolean {
    return (this.guest.memory.peek(this.control, 4) & INTERRUPT_ENABLE) !== 0;
  }

  acknowledge(): void {
    this.interrupting = false;
  }

  quietFor(): number {
    return this.readyAt === undefined ? Number.POSITIVE_INFINITY : this.readyAt - this.guest.instructions;
  }

  catchUp(): void {
    if (this.readyAt !== this.guest.instructions) return;
    this.readyAt = undefined;
    this.interrupting = this.interruptEnabled;
    this.showReadiness();
  }

  stored(address: number): void {
    if (address === this.control + 4) this.send(this.guest.memory.peek(address, 4));
    else if (address === this.control) this.interrupting &&= this.interruptEnabled;
    else return;
    this.showReadiness();
  }

  describe(): DeviceState {
    const cursor = `column ${this.screen?.column ?? 0}, row ${this.screen?.row ?? 0}`;
    return { name: "Text display", values: { ...describeControl(this.guest.memory.peek(this.control, 4)), cursor } };
  }

  snapshot(): TextDisplayState {
    return { readyAt: this.readyAt, interrupting: this.interrupting, screen: this.screen?.snapshot() };
  }

  restore({ readyAt, interrupting, screen }: TextDisplayState): void {
    this.readyAt = readyAt;
    this.interrupting = interrupting;
    this.screen = screen && TextScreen.from(screen);
  }

  private send(word: number): void {
    if (this.readyAt !== undefined) {
      this.guest.warn("the text display was busy and lost a character; wait for bit 0 of its control register");
      return;
    }
    this.readyAt = this.guest.instructions + 1 + BUSY_INSTRUCTIONS;
    this.interrupting = false;
    this.screen ??= new TextScreen();
    const code = word & 0xff;
    if (code === CLEAR) this.screen.clear();
    else if (code === MOVE_CURSOR) this.screen.moveTo(word >>> 20, (word >>> 8) & 0xfff);
    else {
      this.screen.put(String.fromCharCode(code));
      this.guest.console.write(String.fromCharCode(code));
    }
  }

  private showReadiness(): void {
    const ready = this.readyAt === undefined ? READY : 0;
    this.guest.memory.poke(this.control, 4, (this.interruptEnabled ? INTERRUPT_ENABLE : 0) | ready);
  }
}
