/** What Linux keeps for a process besides its open files: the memory that it asked for. */
import type { Range } from "../../cpu.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";
import type { Tool } from "../devices/tool.ts";
import type { Guest } from "../services/guest.ts";
import type { LinuxMemory } from "./memory.ts";

/** After that many, glibc's `malloc` grows the heap instead. */
const MOST_MAPPINGS = 256;

export class Kernel implements Tool {
  readonly name = "Linux";
  readonly guest: Guest;
  private readonly memory: LinuxMemory<unknown>;
  /** Highest first. They are taken from the top of the heap's range, and the heap grows from its bottom. */
  private mappings: readonly Range[] = [];

  constructor(guest: Guest, memory: LinuxMemory<unknown>) {
    this.guest = guest;
    this.memory = memory;
  }

  /** Gives the end of the heap, whether it moved or not. */
  moveHeapEnd(end: number): number {
    const { guest } = this;
    const { data } = this.memory.layout;
    if (end < data.start || end > (this.mappings.at(-1)?.start ?? data.end)) return guest.heapEnd;
    // `calloc` counts on new memory being zero.
    this.release(end, guest.heapEnd);
    guest.heapEnd = end;
    return end;
  }

  /** The address of `size` bytes of zeros, if there is room. */
  map(size: number): number | undefined {
    const { mappings } = this;
    const whole = Math.ceil(size / PAGE_BYTES) * PAGE_BYTES;
    const tops = [this.memory.layout.data.end, ...mappings.map(({ start }) => start)];
    const index = tops.findIndex((top, at) => top - whole >= (mappings[at]?.end ?? this.guest.heapEnd));
    if (index < 0 || mappings.length >= MOST_MAPPINGS) return undefined;
    const start = tops[index] - whole;
    this.mappings = mappings.toSpliced(index, 0, { start, end: tops[index] });
    return start;
  }

  /** It frees only the mappings that lie wholly in the range. */
  unmap(address: number, size: number): void {
    const freed = this.mappings.filter(({ start, end }) => start >= address && end < address + size + PAGE_BYTES);
    for (const { start, end } of freed) this.release(start, end);
    this.mappings = this.mappings.filter((each) => !freed.includes(each));
  }

  snapshot(): object {
    return { mappings: this.mappings };
  }

  /** It costs cycles for each page, so that no loop of these can stall the host. */
  private release(start: number, end: number): void {
    this.memory.zero(start, end);
    this.guest.delay(Math.floor((end - start) / PAGE_BYTES) * 16);
  }
}
