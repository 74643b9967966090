/**
 * A mark says what the checks know of the value in a register or a memory unit, and travels with it when it is copied.
 * Above 0 it is a pointer into the array of that number. Below 0 the value must not be used.
 */
export const SET = 0;
/** It was loaded from memory that was never set. */
export const FROM_UNSET_MEMORY = -1;

/** It is what the register of this number held at power-on. */
export const neverSet = (register: number): number => -2 - 2 * register;
/** It is what a call left in the temporary of this number. */
export const leftByCall = (register: number): number => -3 - 2 * register;
export const isLeftByCall = (mark: number): boolean => mark < FROM_UNSET_MEMORY && (mark & 1) === 1;
export const registerOf = (mark: number): number => (-2 - mark) >> 1;

/** A mark is kept in 16 bits. */
export const MOST_ARRAYS = 0x7fff;

/** Gives a copy of an array in another place: in the memory of translated code, or out of it again. */
export type Move = <Values extends Int32Array | Int16Array | Uint8Array | Float64Array>(values: Values) => Values;

export const PAGE_BITS = 12;
export const PAGE_SIZE = 1 << PAGE_BITS;

/** The mark of every memory unit. Only the pages that are touched take room. */
export class MemoryMarks {
  private readonly pages = new Map<number, Int16Array>();
  private readonly stack: { start: number; end: number };
  private pageNumber = -1;
  private page: Int16Array = new Int16Array(0);

  /** At first, the `stack` alone is unset. */
  constructor(stack: { start: number; end: number }) {
    this.stack = stack;
  }

  at(address: number): number {
    return this.pageAt(address)[address & (PAGE_SIZE - 1)];
  }

  fill(address: number, size: number, mark: number): void {
    for (let at = address, end = address + size; at < end; ) {
      const page = this.pageAt(at);
      for (let index = at & (PAGE_SIZE - 1); index < PAGE_SIZE && at < end; index++, at++) page[index] = mark;
    }
  }

  /** Returns the page of an address, in its new place. */
  movePage(address: number, move: Move): Int16Array {
    this.page = move(this.pageAt(address));
    this.pages.set(this.pageNumber, this.page);
    return this.page;
  }

  private pageAt(address: number): Int16Array {
    const number = address >>> PAGE_BITS;
    if (number !== this.pageNumber) {
      this.page = this.pages.get(number) ?? this.newPage(number);
      this.pageNumber = number;
    }
    return this.page;
  }

  private newPage(number: number): Int16Array {
    const page = new Int16Array(PAGE_SIZE);
    const [from, to] = [this.stack.start, this.stack.end].map((edge) => Math.max(0, edge - number * PAGE_SIZE));
    this.pages.set(number, page.fill(FROM_UNSET_MEMORY, from, to));
    return page;
  }
}
