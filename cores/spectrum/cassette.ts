/** A tape as a list for people, and the buttons of its player. */
import type { TapeCommand, TapeEntry, TapePlayer } from "../machine.ts";
import type { Board } from "./board.ts";
import { wordAt } from "./formats/reader.ts";
import { isHeader, TYPE_CODE } from "./formats/tap.ts";
import type { TapeBlock } from "./formats/types.ts";
import type { TapeDeck } from "./tape-deck.ts";

const FILE_TYPES = ["Program", "Numbers", "Characters", "Bytes"];

export class Cassette implements TapePlayer {
  private readonly deck: TapeDeck;
  private readonly board: Board;
  /** Where in the tape each entry of the list begins. */
  private readonly starts: number[] = [];
  readonly blocks: TapeEntry[] = [];

  constructor(deck: TapeDeck, board: Board) {
    this.deck = deck;
    this.board = board;
    // A custom loader's tones and pulses may be thousands of blocks. They join the entry that they lead up to.
    let start = 0;
    for (const [index, block] of deck.tape.entries()) {
      const entry =
        describe(block) ?? (index === deck.tape.length - 1 ? describeSignal(deck.tape.slice(start)) : undefined);
      if (!entry) continue;
      this.starts.push(start);
      this.blocks.push(entry);
      start = index + 1;
    }
    this.starts.push(start);
  }

  get position(): number {
    return this.starts.findLastIndex((start) => start <= this.deck.nextBlock());
  }

  get motor(): TapePlayer["motor"] {
    return this.deck.state.motor;
  }

  get moving(): boolean {
    return this.deck.isPlaying(this.board.cycles);
  }

  control(command: TapeCommand): void {
    if (command.action === "rewind") this.deck.rewind(this.starts[Math.min(command.block ?? 0, this.blocks.length)]);
    else this.deck.setMotor(({ play: "playing", stop: "stopped", auto: "auto" } as const)[command.action]);
  }
}

function size(bytes: number): string {
  return `${bytes} ${bytes === 1 ? "byte" : "bytes"}`;
}

function describe(block: TapeBlock): TapeEntry | undefined {
  if (block.kind === "stop") return { name: block.only48K ? "Stop the tape on a 48K" : "Stop the tape", detail: "" };
  if (block.kind === "jump") return { name: "Go back", detail: "the tape repeats" };
  if (block.kind !== "data") return undefined;
  const { bytes, standard } = block;
  if (!standard) return { name: "Custom data", detail: size(bytes.length) };
  if (!isHeader(bytes)) return { name: "Data", detail: size(Math.max(0, bytes.length - 2)) };
  const title = String.fromCharCode(...bytes.subarray(2, 12)).replace(/[^ -~]/g, " ");
  const detail = bytes[1] === TYPE_CODE ? `header, for address ${wordAt(bytes, 14)}` : "header";
  return { name: `${FILE_TYPES[bytes[1]] ?? "File"}: ${title.trim()}`, detail };
}

function describeSignal(blocks: readonly TapeBlock[]): TapeEntry | undefined {
  return blocks.some(({ kind }) => kind === "tone" || kind === "pulses") ? { name: "Signal", detail: "" } : undefined;
}
