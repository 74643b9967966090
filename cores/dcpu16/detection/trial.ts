/** A hidden run of the program, with some keys pressed, that notes how it uses the hardware. */
import type { Segment } from "../../backend.ts";
import type { Probe } from "../../cpu.ts";
import { cached } from "../../support/collections.ts";
import { A, B, REGISTERS, X, Y } from "../cells.ts";
import { CLOCK_HZ } from "../devices/clock.ts";
import { RING_ADDRESS, RING_WORDS } from "../devices/key-ring.ts";
import { FONT_ADDRESS, SCREEN_ADDRESS } from "../devices/video.ts";
import { decodeWord, isRegister, Register } from "../encoding.ts";
import { Op } from "../instructions.ts";
import { Dcpu16Machine } from "../machine.ts";
import type { Settings } from "../settings.ts";

/** One HWI. */
export interface DeviceCall {
  index: number;
  a: number;
  b: number;
  y: number;
  /** The instructions just before it gave B a value, or both X and Y. */
  setsB: boolean;
  setsXY: boolean;
  /** An instruction just after it uses C. */
  readsC: boolean;
}

const STRETCH_CYCLES = CLOCK_HZ / 5;
const KEYS = ["a", "space", "enter", "left", "1"];
/** How many instructions count as "just before" and "just after". */
const NEAR = 4;
/** For each device and command. A program that polls makes the same call again and again. */
const CALLS_KEPT = 8;
const EXTRA_ROW_WORDS = 128;
const C_REGISTER = 2;

export class Trial implements Probe {
  readonly machine: Dcpu16Machine;
  readonly calls: DeviceCall[] = [];
  usedHwq = false;
  showedColourlessText = false;
  /** Of each word of the key ring, and of the pointer after it. */
  readonly ringReads: number[] = new Array(RING_WORDS + 1).fill(0);
  /** The program keeps data of its own where the ring would be. */
  storedInRing = false;
  storedInPointer = false;
  /** Reads of the ring's first word since the program took a key from it. Undefined until it has. */
  readsSinceKey: number | undefined;
  /** The instructions that have stored into the 12 usual rows, and what they have stored in the four below. */
  private readonly drawers = new Set<number>();
  private readonly extraRowWords = new Set<number>();
  private readonly decode = cached((word: number) => decodeWord("1.7", word));
  private readonly callCounts = new Map<number, number>();
  private readonly setAt: number[] = new Array(Register.IA).fill(-NEAR - 1);
  private latest: { call: DeviceCall; at: number } | undefined;
  private address = 0;
  private keysPressed = 0;

  constructor(settings: Settings, image: readonly Segment[]) {
    this.machine = new Dcpu16Machine(settings, image);
    this.machine.cpu.attach(this);
  }

  get fillsSixteenRows(): boolean {
    return this.extraRowWords.size === EXTRA_ROW_WORDS;
  }

  /** Runs on to this virtual time, or until the program ends or `enough` holds. */
  runFor(seconds: number, enough: () => boolean = () => false): this {
    const { machine } = this;
    while (machine.status === "running" && machine.cycles < seconds * CLOCK_HZ && !enough()) {
      machine.runUntil(machine.cycles + STRETCH_CYCLES);
      this.showedColourlessText ||= machine.screen.hasOnlyColourlessText;
      const key = KEYS[this.keysPressed++ % KEYS.length];
      machine.setKey(key, true);
      machine.setKey(key, false);
    }
    return this;
  }

  execute(address: number): boolean {
    this.address = address;
    const { processor } = this.machine.wiring;
    if (processor.version === "1.1") return false;
    const { cells, instructions } = processor;
    const { info, target, source } = this.decode(cells[address]);
    if (this.latest && instructions - this.latest.at <= NEAR) {
      const overwrites = info?.op === Op.SET && isRegister(target, C_REGISTER);
      if (isRegister(source, C_REGISTER) || (!overwrites && isRegister(target, C_REGISTER)))
        this.latest.call.readsC = true;
      if (overwrites) this.latest = undefined;
    }
    if (target?.mode === "register" && info?.category !== "branch") this.setAt[target.register] = instructions;
    if (info?.op === Op.HWQ) this.usedHwq = true;
    if (info?.op === Op.HWI) this.noteCall(processor.preview().a, cells, instructions);
    return false;
  }

  read(address: number): void {
    const slot = address - RING_ADDRESS;
    if (slot >= 0 && slot <= RING_WORDS) this.ringReads[slot]++;
    if (slot === 0 && this.readsSinceKey !== undefined) this.readsSinceKey++;
  }

  write(address: number): void {
    if (address < SCREEN_ADDRESS || address > RING_ADDRESS + RING_WORDS) return;
    const slot = address - RING_ADDRESS;
    const isZero = this.machine.cpu.peek(address) === 0;
    if (slot >= 0 && slot < RING_WORDS && !isZero) this.storedInRing = true;
    if (slot === RING_WORDS && !isZero) this.storedInPointer = true;
    if (slot === 0 && isZero && this.keysPressed > 0 && this.ringReads[0] > 0) this.readsSinceKey ??= 0;
    if (address < FONT_ADDRESS) this.drawers.add(this.address);
    const inExtraRows = address >= FONT_ADDRESS && address < FONT_ADDRESS + EXTRA_ROW_WORDS;
    if (inExtraRows && this.drawers.has(this.address)) this.extraRowWords.add(address);
  }

  private noteCall(index: number, cells: Uint16Array, now: number): void {
    const isFresh = (cell: number): boolean => now - this.setAt[cell - REGISTERS] <= NEAR;
    const [a, b, y] = [cells[A], cells[B], cells[Y]];
    const call = { index, a, b, y, setsB: isFresh(B), setsXY: isFresh(X) && isFresh(Y), readsC: false };
    const key = index * 0x10000 + a;
    const count = this.callCounts.get(key) ?? 0;
    this.callCounts.set(key, count + 1);
    if (count < CALLS_KEPT) this.calls.push(call);
    this.latest = { call, at: now };
  }
}
