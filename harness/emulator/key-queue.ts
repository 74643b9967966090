import type { Emulator } from "./emulator.ts";

export interface KeyPress {
  key: string;
  /** The least time that it stays down. */
  holdMs: number;
  /** It waits until the key before it has had its time, so that a program that takes one key at a time sees both. */
  alone: boolean;
  /** While it is held, it is pressed again and again. */
  repeats: boolean;
}

const REPEAT_DELAY_MS = 220;
const REPEAT_MS = 60;
/** Someone who is this far ahead of the machine no longer means what they type. */
const MAX_WAITING = 64;

/** Passes a person's keys to a machine in order, stretched in virtual time so that no tap is too short to be seen. */
export class KeyQueue {
  private readonly emulator: Emulator;
  private readonly waiting: { press: KeyPress; down: boolean }[] = [];
  /** When each key that is down may come up, and when each that is up may go down again. */
  private readonly busyUntil = new Map<string, number>();
  private readonly held = new Map<string, KeyPress>();
  private latest: { press: KeyPress; seenAt: number; repeatAt: number } | undefined;

  constructor(emulator: Emulator) {
    this.emulator = emulator;
  }

  press(press: KeyPress): void {
    if (this.held.has(press.key) || this.waiting.length > MAX_WAITING) return;
    this.held.set(press.key, press);
    this.waiting.push({ press, down: true });
  }

  release(key: string): void {
    const press = this.held.get(key);
    if (!press) return;
    this.held.delete(key);
    this.waiting.push({ press, down: false });
  }

  releaseAll(): void {
    for (const key of [...this.held.keys()]) this.release(key);
  }

  /** Gives the machine whatever is due. Call it before each stretch of running. */
  pump(): void {
    const { emulator, waiting, busyUntil } = this;
    const now = emulator.ms;
    for (let next = waiting[0]; next; next = waiting[0]) {
      const { press, down } = next;
      const turn = down && press.alone ? (this.latest?.seenAt ?? 0) : 0;
      if (now < Math.max(turn, busyUntil.get(press.key) ?? 0)) return;
      waiting.shift();
      if (down) emulator.keyDown(press.key);
      else emulator.keyUp(press.key);
      // A program that polls can tell two taps from one only if the key is up between them.
      const polled = emulator.machine.description.keyboard === "switches";
      busyUntil.set(press.key, down || polled ? now + press.holdMs : now);
      if (down)
        this.latest = { press, seenAt: now + press.holdMs, repeatAt: now + Math.max(REPEAT_DELAY_MS, press.holdMs) };
    }
    const { latest } = this;
    if (!latest?.press.repeats || !this.held.has(latest.press.key) || now < latest.repeatAt) return;
    emulator.keyUp(latest.press.key);
    emulator.keyDown(latest.press.key);
    latest.seenAt = now + latest.press.holdMs;
    latest.repeatAt = now + Math.max(REPEAT_MS, latest.press.holdMs);
  }
}
