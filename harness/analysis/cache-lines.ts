/** The lines of a cache, with each set's in a ring from oldest to newest, so that any number of ways costs the same. */
export class CacheLines {
  readonly sets: number;
  readonly ways: number;
  /** The number of the block in each line, or -1. Line = set * ways + way. */
  readonly blocks: Float64Array;
  private readonly lineOfBlock = new Map<number, number>();
  private readonly newer: Int32Array;
  private readonly older: Int32Array;
  private readonly oldest: Int32Array;

  constructor(sets: number, ways: number) {
    this.sets = sets;
    this.ways = ways;
    this.blocks = new Float64Array(sets * ways).fill(-1);
    const ring = (step: number): Int32Array =>
      Int32Array.from(this.blocks, (_, line) => line - (line % ways) + ((line + step) % ways));
    this.newer = ring(1);
    this.older = ring(ways - 1);
    this.oldest = Int32Array.from({ length: sets }, (_, set) => set * ways);
  }

  /** -1 if the block is not here. */
  find(block: number): number {
    return this.lineOfBlock.get(block | 0) ?? -1;
  }

  /** An empty one, while the set has any. */
  oldestIn(set: number): number {
    return this.oldest[set];
  }

  put(line: number, block: number): void {
    if (this.blocks[line] >= 0) this.lineOfBlock.delete(this.blocks[line] | 0);
    this.blocks[line] = block;
    this.lineOfBlock.set(block | 0, line);
    this.makeNewest(line);
  }

  makeNewest(line: number): void {
    const { newer, older } = this;
    const set = Math.floor(line / this.ways);
    const oldest = this.oldest[set];
    if (line === oldest) {
      this.oldest[set] = newer[line];
      return;
    }
    newer[older[line]] = newer[line];
    older[newer[line]] = older[line];
    older[line] = older[oldest];
    newer[line] = oldest;
    newer[older[oldest]] = line;
    older[oldest] = line;
  }
}
