import type { Assembly } from "../backend.ts";
import { LAB_REGISTERS } from "./devices/digital-lab.ts";
import { TIMER_REGISTERS } from "./devices/timer.ts";
import { contains, type MemoryLayout } from "./memory-map.ts";

/** As offsets from the start of the devices. */
const TOOL_REGISTERS = {
  digitalLab: { start: LAB_REGISTERS.rightDigit, end: LAB_REGISTERS.key + 1 },
  timer: { start: TIMER_REGISTERS.time, end: TIMER_REGISTERS.end },
};
/** No tool has these. A program that uses them takes the page for something else, such as a picture. */
const NO_REGISTERS = { start: TIMER_REGISTERS.end, end: 0x100 };

/** What a program shows of itself when its code is read straight through, with the constants in registers followed. */
export class Survey {
  /** It has the address of the keyboard or the text display. */
  namesTerminal = false;
  /** It has a branch or a handler, without which it cannot wait for a device. */
  waits = false;
  /** The numbers of the services that it calls, with `undefined` for one that is not spelt out. */
  readonly services = new Set<number | undefined>();
  private readonly offsets = new Set<number>();
  private readonly constants = new Array<number | undefined>(32);
  private readonly layout: MemoryLayout;

  constructor(layout: MemoryLayout) {
    this.layout = layout;
  }

  /** Gives `read` each segment of code, and looks for the devices' addresses among the words of the others. */
  readSegments({ segments }: Assembly, read: (words: DataView, address: number) => void): void {
    for (const { address, data } of segments) {
      const view = new DataView(data.buffer, data.byteOffset, data.byteLength);
      if (contains(this.layout.text, address) || contains(this.layout.kernelText, address)) {
        read(view, address);
        continue;
      }
      for (let at = -address & 3; at + 4 <= data.length; at += 4) {
        const word = view.getInt32(at, true);
        this.namesTerminal ||= this.isTerminal(word);
        this.mention(word);
      }
    }
  }

  isTerminal(address: number): boolean {
    return ((address - this.layout.devices.start) & ~12) === 0;
  }

  /** Register 0 is always zero. */
  constantIn(register: number): number | undefined {
    return register === 0 ? 0 : this.constants[register];
  }

  assign(register: number, value: number | undefined): void {
    this.constants[register] = value === undefined ? undefined : value | 0;
    this.mention(value);
  }

  /** A number that may be an address. */
  mention(value: number | undefined): void {
    const offset = value === undefined ? -1 : (value >>> 0) - this.layout.devices.start;
    if (offset >= 0 && offset < NO_REGISTERS.end) this.offsets.add(offset);
  }

  /** An address of the tool that the program has, if it seems to use that tool. */
  uses(tool: keyof typeof TOOL_REGISTERS): number | undefined {
    const offsets = [...this.offsets];
    if (offsets.some((offset) => contains(NO_REGISTERS, offset))) return undefined;
    const offset = offsets.find((each) => contains(TOOL_REGISTERS[tool], each));
    return offset === undefined ? undefined : this.layout.devices.start + offset;
  }
}
