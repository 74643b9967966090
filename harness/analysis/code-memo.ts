/** No instruction is longer, in memory units. */
const LONGEST = 4;

/** Remembers something about the instruction at each address, until the program writes over it. */
export class CodeMemo<Value> {
  private readonly values = new Map<number, Value>();
  private readonly compute: (address: number) => Value;
  private lowest = Number.POSITIVE_INFINITY;
  private highest = -1;

  constructor(compute: (address: number) => Value) {
    this.compute = compute;
  }

  at(address: number): Value {
    let value = this.values.get(address);
    if (value === undefined) {
      value = this.compute(address);
      this.values.set(address, value);
      this.lowest = Math.min(this.lowest, address);
      this.highest = Math.max(this.highest, address);
    }
    return value;
  }

  written(address: number, size: number): void {
    const last = Math.min(address + size - 1, this.highest);
    for (let at = Math.max(address - LONGEST + 1, this.lowest); at <= last; at++) this.values.delete(at);
  }
}
