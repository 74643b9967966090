/**
 * The generic keyboard of spec 1.7. Arrow keys enter the typed buffer, which Notch's own keyboard did not do but games
 * rely on. Tab and Escape, which the spec leaves out, give their ASCII codes.
 */
import type { DeviceState } from "../../machine.ts";
import { hex } from "../../support/numerals.ts";
import { C } from "../cells.ts";
import type { Command, Computer, Device } from "./device.ts";
import { ASCII_KEYS, codeOf, HIGH_ARROWS, type KeyCodes } from "./keys.ts";

const BUFFER_CAPACITY = 64;
const SHIFT = 0x90;
const CONTROL = 0x91;
const EDITING_KEYS: KeyCodes = { backspace: 0x10, enter: 0x11, insert: 0x12, delete: 0x13 };
const CODES: KeyCodes = { ...ASCII_KEYS, ...EDITING_KEYS, ...HIGH_ARROWS, shift: SHIFT, control: CONTROL };

export class Keyboard implements Device {
  readonly name = "keyboard";
  readonly id = 0x30cf7406;
  readonly version = 1;
  readonly maker = 0;
  state = { typed: [] as number[], held: [] as number[], message: 0 };
  private readonly computer: Computer;

  readonly commands: readonly Command[] = [
    { name: "clear buffer", takesB: false, run: () => this.state.typed.splice(0) },
    { name: "next key", takesB: false, run: () => this.answer(this.state.typed.shift() ?? 0) },
    { name: "is key held", takesB: true, run: (code) => this.answer(Number(this.state.held.includes(keyOf(code)))) },
    { name: "set interrupt", takesB: true, run: (message) => Object.assign(this.state, { message }) },
  ];

  constructor(computer: Computer) {
    this.computer = computer;
  }

  get armed(): boolean {
    return this.state.message !== 0;
  }

  setKey(key: string, down: boolean): void {
    const { state } = this;
    const code = codeOf(key, CODES);
    if (code === undefined || (!down && !state.held.includes(keyOf(code)))) return;
    state.held = state.held.filter((held) => held !== keyOf(code));
    if (down) state.held.push(keyOf(code));
    if (down && code !== SHIFT && code !== CONTROL && state.typed.length < BUFFER_CAPACITY) state.typed.push(code);
    if (this.armed) this.computer.raise(state.message);
  }

  inspect(): DeviceState {
    const { typed, held, message } = this.state;
    const list = (codes: number[]): string => codes.map((code) => hex(code, 2)).join(" ") || "none";
    const values = { typed: list(typed), held: list(held), interrupt: message === 0 ? "off" : String(message) };
    return { name: "Keyboard", values };
  }

  private answer(value: number): void {
    this.computer.cells[C] = value;
  }
}

/** Both cases of a letter are one key. */
function keyOf(code: number): number {
  return code >= 0x41 && code <= 0x5a ? code + 0x20 : code;
}
