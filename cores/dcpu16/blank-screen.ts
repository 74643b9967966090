import { hex } from "../support/numerals.ts";
import { wordsAt } from "./cells.ts";
import { FONT_WORDS } from "./devices/font.ts";
import type { Screen } from "./devices/screen.ts";
import { COLUMNS, PALETTE, SCREEN_ADDRESS } from "./devices/video.ts";
import type { Wiring } from "./wiring.ts";

/** See `Machine.blankScreenClues`. */
export function blankScreenClues({ processor, video, state, vectors }: Wiring, { grid }: Screen): string[] {
  const { screen, font, palette } = video.map;
  const { cells } = processor;
  const isEmpty = (start: number, count: number): boolean => wordsAt(cells, start, count).every((word) => word === 0);
  const cellCount = COLUMNS * grid.rows;
  const hasText = screen !== 0 && wordsAt(cells, screen, cellCount).some((word) => word > 0x20 && word <= 0xff);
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
    palette !== 0 && isEmpty(palette, PALETTE.length) && `every colour of the palette at ${hex(palette, 4)} is black`,
    font !== 0 && isEmpty(font, FONT_WORDS) && `every glyph of the font at ${hex(font, 4)} is empty`,
    vectors?.state.count === 0 && "the SPED-3 has been given no vertices",
  ];
  return clues.filter((clue) => typeof clue === "string");
}
