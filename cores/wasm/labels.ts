import * as w from "./emitter.ts";
import { constant, type Wasm } from "./emitter.ts";

/** Names the blocks that code is being written in, since WebAssembly's branches go by how far out a block is. */
export class Labels<Label> {
  /** How many blocks are around each that is open. */
  private readonly levels = new Map<Label, number>();
  private depth = 0;

  has(label: Label): boolean {
    return this.levels.has(label);
  }

  /** A branch to it goes to its end. */
  block(label: Label, write: () => Wasm): Wasm {
    return [w.BLOCK, this.inside(label, write), w.END];
  }

  /** A branch to it goes to its start. */
  loop(label: Label, write: () => Wasm): Wasm {
    return [w.LOOP, this.inside(label, write), w.END];
  }

  when(condition: Wasm, write: () => Wasm): Wasm {
    this.depth++;
    const body = write();
    this.depth--;
    return w.when(condition, body);
  }

  /** `first`, and then a part for each label. Whatever comes before a part can branch to it. */
  sequence(labels: readonly Label[], first: () => Wasm, write: (index: number) => Wasm): Wasm {
    for (let index = labels.length - 1; index >= 0; index--) this.levels.set(labels[index], this.depth++);
    const parts = [labels.map(() => w.BLOCK), first()];
    for (const [index, label] of labels.entries()) {
      this.levels.delete(label);
      this.depth--;
      parts.push(w.END, write(index));
    }
    return parts;
  }

  branch(label: Label): Wasm {
    return w.branch(this.distanceTo(label));
  }

  branchIf(condition: Wasm, label: Label): Wasm {
    return w.branchIf(condition, this.distanceTo(label));
  }

  /** Branches to the label that a value has in a table. Its keys are in order, and like the value are multiples of a power of two. */
  branchBy(value: Wasm, table: ReadonlyMap<number, Label>, step: number, otherwise: Label): Wasm {
    const keys = [...table.keys()];
    const [first = 0] = keys;
    const distances = Array<number>(((keys.at(-1) ?? 0) - first) / step + 1).fill(this.distanceTo(otherwise));
    for (const [key, label] of table) distances[(key - first) / step] = this.distanceTo(label);
    const index = w.shiftRight(w.subtract(value, constant(first)), constant(Math.log2(step)));
    return w.branchBy(index, distances, this.distanceTo(otherwise));
  }

  private distanceTo(label: Label): number {
    return this.depth - 1 - (this.levels.get(label) as number);
  }

  private inside(label: Label, write: () => Wasm): Wasm {
    this.levels.set(label, this.depth++);
    const body = write();
    this.levels.delete(label);
    this.depth--;
    return body;
  }
}
