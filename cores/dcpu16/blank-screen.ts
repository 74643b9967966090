import { hex } from "../support/numerals.ts";
import { FONT_WORDS } from "./devices/font.ts";
import type { Screen } from "./devices/screen.ts";
import { COLUMNS, SCREEN_ADDRESS } from "./devices/video.ts";
import type { Wiring } from "./wiring.ts";

const PALETTE_WORDS = 16;

/** See `Machine.blankScreenClues`. */
export function blankScreenClues({ processor, video, state, vectors }: Wiring, { grid }: Screen): string[] {
  const { screen, font, palette } = video.map;
  const wordsAt = (start: number, count: number): number[] =>
    Array.from({ length: count }, (_, at) => processor.cells[(start + at) & 0xffff]);
  const isEmpty = (start: number, count: number): boolean => wordsAt(start, count).every((word) => word === 0);
  const cellCount = COLUMNS * grid.rows;
  const hasText = screen !== 0 && wordsAt(screen, cellCount).some((word) => word > 0x20 && word <= 0xff);
  const clues = [
    state.unanswered &&
      `an HWI did nothing, because ${state.unanswered}; the option \`deviceOrder\` chooses the devices`,
    screen === 0 && "the program has turned the display off",
    screen !== 0 &&
      screen !== SCREEN_ADDRESS &&
      isEmpty(screen, cellCount) &&
      !isEmpty(SCREEN_ADDRESS, cellCount) &&
      `the display shows the memory at ${hex(screen, 4)}, but the program has drawn at 0x8000`,
    hasText && "the characters on the screen are black on black; set the option `whiteOnBlack` to `true`",
    palette !== 0 && isEmpty(palette, PALETTE_WORDS) && `every colour of the palette at ${hex(palette, 4)} is black`,
    font !== 0 && isEmpty(font, FONT_WORDS) && `every glyph of the font at ${hex(font, 4)} is empty`,
    vectors?.state.count === 0 && "the SPED-3 has been given no vertices",
  ];
  return clues.filter((clue) => typeof clue === "string");
}
