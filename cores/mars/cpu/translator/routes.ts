import * as w from "../../../wasm/emitter.ts";
import { constant, get, set, type Wasm } from "../../../wasm/emitter.ts";
import { Labels } from "../../../wasm/labels.ts";
import { type Block, entriesOf, isLoop, type Loop, type Piece } from "./blocks.ts";
import type { Registers } from "./registers.ts";
import { AT, HEADING_FOR } from "./writer.ts";

/** What a branch can lead to: the piece at an offset, the head of a loop, the table, or a way out. */
type Label = number | `head ${number}` | "table" | "elsewhere" | "decline" | "write back" | "past loop" | "out";

/**
 * Lays a unit's blocks out, and finds the way from one to another. The shape is
 * `loop block block ... br_table end FIRST end SECOND ... end`: a jump forwards leaves as many blocks as it takes, and any
 * other goes round the loop and through the table. A loop of the program's stands in one block's place, in the same shape.
 * Its own table is used only to enter it by the side, with the offset in `HEADING_FOR`.
 */
export class Routes {
  readonly labels = new Labels<Label>();
  private readonly pieces: readonly Piece[];
  private readonly grain: number;
  private readonly registers: Registers;
  /** The entries of the unit, and of each loop that is being written. */
  private readonly tables: Map<number, number>[] = [];
  private readonly sideEntries = new Set<number>();
  private tightLoop: Loop | undefined;

  constructor(pieces: readonly Piece[], grain: number, registers: Registers) {
    this.pieces = pieces;
    this.grain = grain;
    this.registers = registers;
  }

  /** It begins at `AT`, and leaves by the label `elsewhere` or `decline`. */
  unit(write: (block: Block) => Wasm): Wasm {
    const { labels, pieces, grain } = this;
    const table = (): Wasm => labels.branchBy(w.tee(HEADING_FOR, get(AT)), this.tables[0], grain, "elsewhere");
    return labels.loop("table", () => this.sequence(pieces, table, write));
  }

  declineIf(condition: Wasm): Wasm {
    return this.labels.branchIf(condition, this.tightLoop ? "write back" : "decline");
  }

  goTo(target: number): Wasm {
    const { labels, tightLoop } = this;
    const staysInLoop = tightLoop && target >= tightLoop.start && target < tightLoop.end;
    const writeBack = staysInLoop ? [] : this.registers.writeBack;
    if (labels.has(`head ${target}`)) return [writeBack, labels.branch(`head ${target}`)];
    const piece = this.tables.findLast((table) => table.has(target))?.get(target);
    if (piece === undefined || !labels.has(piece))
      return [
        this.registers.writeBack,
        set(AT, constant(target)),
        labels.branch(piece === undefined ? "elsewhere" : "table"),
      ];
    return [writeBack, piece === target ? [] : set(HEADING_FOR, constant(target)), labels.branch(piece)];
  }

  private sequence(pieces: readonly Piece[], first: () => Wasm, write: (block: Block) => Wasm): Wasm {
    this.tables.push(entriesOf(pieces));
    const starts = pieces.map(({ start }) => start);
    const all = this.labels.sequence(starts, first, (index) => {
      const piece = pieces[index];
      if (isLoop(piece)) return piece.pieces.some(isLoop) ? this.loop(piece, write) : this.inLocals(piece, write);
      this.registers.beginBlock();
      return [this.sideEntries.has(piece.start) ? set(HEADING_FOR, constant(-1)) : [], write(piece)];
    });
    this.tables.pop();
    return all;
  }

  private loop({ start, end, pieces, sideEntries }: Loop, write: (block: Block) => Wasm): Wasm {
    const { labels, grain, tables } = this;
    for (const entry of sideEntries) this.sideEntries.add(entry);
    const isInside = w.lessUnsigned(w.subtract(get(HEADING_FOR), constant(start + 1)), constant(end - start - 1));
    const table = (): Wasm => labels.branchBy(get(HEADING_FOR), tables[tables.length - 1], grain, start);
    const enter = (): Wasm => (sideEntries.length > 0 ? labels.when(isInside, table) : []);
    return labels.loop(`head ${start}`, () => this.sequence(pieces, enter, write));
  }

  /** A loop with no loop in it is tight: it keeps its registers in locals. */
  private inLocals(loop: Loop, write: (block: Block) => Wasm): Wasm {
    const { labels, registers } = this;
    const runs = (): Wasm => [this.loop(loop, write), registers.writeBack, labels.branch("past loop")];
    const declines = (): Wasm => [labels.block("write back", runs), registers.writeBack, labels.branch("decline")];
    this.tightLoop = loop;
    const code = registers.tightLoop(() => labels.block("past loop", declines));
    this.tightLoop = undefined;
    return code;
  }
}
