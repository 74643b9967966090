import { ASK_FOR_128K, type Board, MISSED } from "./board.ts";
import { ATTRIBUTES_START, RAM_START, SCREEN_SIZE } from "./memory-map.ts";

const BITMAP_SIZE = ATTRIBUTES_START - RAM_START;

/** What might keep a Spectrum's screen blank. */
export function blankScreenClues(board: Board): string[] {
  const { memory, screens, shown, deck, missed } = board;
  const screen = (index: number): Uint8Array => memory.subarray(screens[index], screens[index] + SCREEN_SIZE);
  const hasPixels = (bytes: Uint8Array): boolean => bytes.subarray(0, BITMAP_SIZE).some((byte) => byte !== 0);
  const hasNoInk = (bytes: Uint8Array): boolean =>
    bytes.subarray(BITMAP_SIZE).every((attribute) => (attribute & 7) === ((attribute >> 3) & 7));

  const clues: string[] = [];
  if (missed & MISSED.PAGING) clues.push(`it switches banks of memory, which a 48K does not have; ${ASK_FOR_128K}`);
  if (hasPixels(screen(shown)) && hasNoInk(screen(shown))) {
    clues.push(
      "it has drawn pixels, but every cell's ink is the colour of its paper; " +
        "write attributes at 0x5800, or set the option `start` to `usr` for black on white",
    );
  }
  if (screens.length > 1 && hasPixels(screen(1 - shown)) && !hasPixels(screen(shown))) {
    const [drawn, showing] = shown ? [5, 7] : [7, 5];
    clues.push(`bank ${drawn} may hold a picture, but bit 3 of port 0x7ffd shows the screen in bank ${showing}`);
  }
  if (deck?.isAwaited(board.cycles)) {
    if (deck.isAtEnd()) clues.push("it is waiting for the tape, which is at its end; rewind it, or load the next side");
    else if (deck.state.motor === "stopped") clues.push("it is waiting for the tape, which is stopped; press play");
  }
  return clues;
}
