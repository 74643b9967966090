/** The ecalls of Venus, as Berkeley's projects use them. */
import type { Tool } from "../../mars/devices/tool.ts";
import { parseInteger } from "../../mars/java/parse.ts";
import { reading } from "../../mars/services/console.ts";
import { MARS_SERVICES } from "../../mars/services/dispatch.ts";
import { accessOf } from "../../mars/services/file-system.ts";
import { openNamed } from "../../mars/services/files.ts";
import type { Guest } from "../../mars/services/guest.ts";
import type { Services } from "../../mars/services/service.ts";
import { hex } from "../../support/numerals.ts";
import { Register } from "../isa/registers.ts";

const MODES = ["r", "w", "a", "r+", "w+", "a+"];
const Input = { FINISHED: 0, CHARACTER: 2 } as const;
const Heap = { MALLOC: 1, CALLOC: 2, REALLOC: 3, FREE: 4, COUNT: 5 } as const;

export const VENUS_SERVICES: Services = {
  ...Object.fromEntries([1, 4, 9, 10, 11, 14, 34].map((number) => [number, MARS_SERVICES[number]])),
  5: {
    name: "string to integer",
    args: 1,
    run: (guest, text) => guest.setResult(parseInteger(guest.readString(text)) ?? 0),
  },
  13: {
    name: "open file",
    args: 2,
    run: (guest, address, mode) =>
      openNamed(guest, address, (path) =>
        mode in MODES ? guest.files.openFor(path, accessOf(MODES[mode])) : `mode ${mode} is not from 0 to 5`,
      ),
  },
  15: {
    name: "write file",
    args: 4,
    run(guest, descriptor, buffer, items, itemSize) {
      MARS_SERVICES[15]?.run(guest, descriptor, buffer, Math.imul(items, itemSize), 0);
      if (guest.registers[Register.a0] > 0) guest.setResult(items);
    },
  },
  16: {
    name: "close file",
    args: 1,
    run(guest, descriptor) {
      guest.setResult(guest.files.isOpen(descriptor) ? 0 : -1);
      guest.files.close(descriptor);
    },
  },
  17: {
    name: "exit with code",
    args: 1,
    run(guest, code) {
      guest.console.write(`\nExited with error code ${code}\n`);
      guest.exitCode = code;
    },
  },
  18: { name: "flush file", args: 1, run: (guest) => guest.setResult(0) },
  19: {
    name: "end of file",
    args: 1,
    run: (guest, descriptor) => guest.setResult(guest.files.atEnd(descriptor) ? 1 : 0),
  },
  20: { name: "file error", args: 1, run: (guest) => guest.setResult(0) },
  304: reading("start input", 0, (guest, line) => {
    guest.unreadInput = [...guest.encode(line)];
  }),
  305: {
    name: "poll input",
    args: 0,
    run(guest) {
      const byte = guest.unreadInput.shift();
      guest.setResult(byte === undefined ? Input.FINISHED : Input.CHARACTER);
      if (byte !== undefined) guest.setArgument(0, byte);
    },
  },
};

interface AllocatorState {
  live: [address: number, size: number][];
  freed: [size: number, addresses: number[]][];
}

/** Ecall 0x3cc. A freed block is used again for a request of the same size. */
export class Allocator implements Tool {
  readonly name = "allocator";
  readonly services: Services = {
    972: { name: "malloc and free", args: 1, run: (guest, a1, a2) => guest.setResult(this.serve(guest, a1, a2)) },
  };
  /** Sizes, by address. */
  private live = new Map<number, number>();
  /** Addresses, by size. */
  private freed = new Map<number, number[]>();

  snapshot(): AllocatorState {
    return { live: [...this.live], freed: structuredClone([...this.freed]) };
  }

  restore({ live, freed }: AllocatorState): void {
    this.live = new Map(live);
    this.freed = new Map(structuredClone(freed));
  }

  private serve(guest: Guest, a1: number, a2: number): number {
    guest.chargeSlowService();
    const request = guest.registers[Register.a6];
    if (request === Heap.MALLOC) return this.allocate(guest, a1);
    if (request === Heap.COUNT) return this.live.size;
    if (request === Heap.CALLOC) {
      const block = this.allocate(guest, a1 * a2);
      if (block) guest.write(block, new Uint8Array(a1 * a2));
      return block;
    }
    if (request === Heap.REALLOC) {
      const block = this.allocate(guest, a2);
      if (block) guest.write(block, guest.read(a1, Math.min(a2, this.live.get(a1) ?? 0)));
      if (block || a2 === 0) this.free(guest, a1);
      return block;
    }
    if (request === Heap.FREE) this.free(guest, a1);
    else guest.warn(`\`a6\` must be from 1 to 5 for ecall 0x3cc, not ${request}`);
    return 0;
  }

  /** 0 if there is no room. */
  private allocate(guest: Guest, bytes: number): number {
    const size = 4 * Math.ceil(bytes / 4);
    if (size <= 0) return 0;
    let block = this.freed.get(size)?.pop();
    if (block === undefined) {
      if (guest.heapEnd + size > guest.memory.layout.data.end) return 0;
      block = guest.heapEnd;
      guest.heapEnd += size;
    }
    this.live.set(block, size);
    return block;
  }

  private free(guest: Guest, block: number): void {
    const size = this.live.get(block);
    if (size === undefined) {
      if (block !== 0) guest.warn(`cannot free ${hex(block, 8)}: malloc did not give it, or it was freed before`);
      return;
    }
    this.live.delete(block);
    const blocks = this.freed.get(size) ?? [];
    blocks.push(block);
    this.freed.set(size, blocks);
  }
}
