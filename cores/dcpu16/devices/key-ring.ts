/** The keyboard of the 1.1 machine: a ring of 16 words that the program empties by storing zeros. */
import type { DeviceState } from "../../machine.ts";
import { hex } from "../../support/numerals.ts";
import type { Computer, Peripheral } from "./device.ts";
import { ASCII_KEYS, codeOf, HIGH_ARROWS, type KeyCodes } from "./keys.ts";

export const RING_ADDRESS = 0x9000;
export const RING_WORDS = 16;

/** Whose emulator's arrow codes to give. */
export const ARROWS = ["denull", "notch", "browser"] as const;
export type Arrows = (typeof ARROWS)[number];

/** `cell`: every key goes to the first word. `pointer`: the word after the ring has the address of the latest key. */
export const RING_STYLES = ["ring", "cell", "pointer"] as const;
export type RingStyle = (typeof RING_STYLES)[number];

const ARROW_CODES: Readonly<Record<Arrows, KeyCodes>> = {
  denull: { left: 1, right: 2, up: 3, down: 4 },
  notch: HIGH_ARROWS,
  browser: { left: 0x25, up: 0x26, right: 0x27, down: 0x28 },
};
const EDITING_KEYS: KeyCodes = { backspace: 0x08, enter: 0x0a, delete: 0x7f };
const RELEASED = 0x100;

export class KeyRing implements Peripheral {
  state = { next: 0 };
  private readonly computer: Computer;
  private readonly codes: KeyCodes;
  private readonly style: RingStyle;
  private readonly reportsRelease: boolean;

  constructor(computer: Computer, arrows: Arrows, style: RingStyle) {
    this.style = style;
    this.computer = computer;
    this.reportsRelease = arrows === "notch";
    this.codes = { ...ASCII_KEYS, ...EDITING_KEYS, ...ARROW_CODES[arrows] };
  }

  setKey(key: string, down: boolean): void {
    const code = codeOf(key, this.codes);
    if (code === undefined) return;
    if (down) this.put(code);
    else if (this.reportsRelease && key in HIGH_ARROWS) this.put(code + RELEASED);
  }

  inspect(): DeviceState {
    const slots = this.computer.cells.subarray(RING_ADDRESS, RING_ADDRESS + RING_WORDS);
    const oldestFirst = [...slots.subarray(this.state.next), ...slots.subarray(0, this.state.next)];
    const unread = oldestFirst.filter((code) => code !== 0).map((code) => hex(code, 2));
    const values = { "next slot": hex(RING_ADDRESS + this.state.next), unread: unread.join(" ") || "none" };
    return { name: "Key ring", values };
  }

  /** The key is lost if the program has not yet taken the last one from this slot. */
  private put(code: number): void {
    const slot = RING_ADDRESS + this.state.next;
    if (this.computer.cells[slot] !== 0) return;
    this.computer.cells[slot] = code;
    if (this.style === "pointer") this.computer.cells[RING_ADDRESS + RING_WORDS] = slot;
    if (this.style !== "cell") this.state.next = (this.state.next + 1) % RING_WORDS;
  }
}
