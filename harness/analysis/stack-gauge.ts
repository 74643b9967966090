import type { Cpu } from "../../cores/cpu.ts";
import { signed } from "../../cores/support/numerals.ts";
import { decodeAt } from "../emulator/decode.ts";
import type { Observer } from "../emulator/observers.ts";

/** No frame is this large, so such a move of the stack pointer is to another stack. */
const LARGEST_FRAME = 4 * 1024 * 1024;

/** Measures the most that the stack has held, in memory units. */
export class StackGauge implements Observer {
  private readonly cpu: Cpu;
  private pointer = 0;
  private depth = 0;
  private deepest = 0;
  private previous = 0;
  private beforePrevious = 0;

  constructor(cpu: Cpu) {
    this.cpu = cpu;
    this.reset();
  }

  get maximum(): number {
    this.follow();
    return this.deepest;
  }

  reset(): void {
    this.pointer = this.cpu.register(this.cpu.architecture.convention.stackPointer);
    this.depth = this.deepest = 0;
  }

  execute(address: number): void {
    this.follow();
    this.beforePrevious = this.previous;
    this.previous = address;
  }

  private follow(): void {
    const { architecture } = this.cpu;
    const pointer = this.cpu.register(architecture.convention.stackPointer);
    if (pointer !== this.pointer) {
      const growth = signed(this.pointer - pointer, architecture.addressBits);
      this.depth = this.isNewStack(growth) ? 0 : Math.max(0, this.depth + growth);
      this.deepest = Math.max(this.deepest, this.depth);
      this.pointer = pointer;
    }
  }

  /**
   * A program that loads the stack pointer is placing its stack, not filling it, unless it has just worked out the
   * value from the pointer itself. A Z80 makes a frame in that way: `add hl,sp` and `ld sp,hl`.
   */
  private isNewStack(growth: number): boolean {
    const { architecture } = this.cpu;
    if (Math.abs(growth) > LARGEST_FRAME) return true;
    if (growth <= 3 * architecture.wordUnits) return false;
    const [before, { category }] = [this.beforePrevious, this.previous].map((address) => decodeAt(this.cpu, address));
    const isFrame =
      before.category === "arithmetic" && before.text.split(/\W+/).includes(architecture.convention.stackPointer);
    return (category === "move" || category === "load") && !isFrame;
  }
}
