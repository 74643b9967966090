import type { Emulator } from "../emulator/emulator.ts";

/** One way in which two whole runs came out differently, with what each of them gave. */
export interface OutcomeDifference {
  what: "output" | "exit code" | "screen";
  values: [string, string];
}

const SHOWN_CHARACTERS = 60;

/** What a user would see to be different, once both runs are over. */
export function compareOutcomes(a: Emulator, b: Emulator): OutcomeDifference[] {
  const differences: OutcomeDifference[] = [];
  if (a.console !== b.console) differences.push({ what: "output", values: excerpts(a.console, b.console) });
  const [mine, theirs] = [a, b].map(({ machine }) => String(machine.exitCode ?? "none"));
  if (mine !== theirs) differences.push({ what: "exit code", values: [mine, theirs] });
  const pixels = differentPixels(a, b);
  // A console program's screen only repeats its output.
  if (pixels && (a.console === b.console || !a.machine.display.text))
    differences.push({ what: "screen", values: pixels });
  return differences;
}

/** Each text in quotes, from the start of the first line where they differ. */
export function excerpts(mine: string, theirs: string): [string, string] {
  let same = 0;
  while (same < mine.length && mine[same] === theirs[same]) same++;
  const start = Math.max(mine.slice(0, same).lastIndexOf("\n") + 1, same - SHOWN_CHARACTERS / 2);
  const excerpt = (text: string): string => {
    const end = start + SHOWN_CHARACTERS;
    return `${start > 0 ? "…" : ""}${JSON.stringify(text.slice(start, end))}${text.length > end ? "…" : ""}`;
  };
  return [excerpt(mine), excerpt(theirs)];
}

function differentPixels(a: Emulator, b: Emulator): [string, string] | undefined {
  const [mine, theirs] = [a, b].map(({ machine: { display } }) => {
    // A program may end before the display has shown a frame of what it drew.
    display.update(true);
    return display;
  });
  if (mine.width !== theirs.width || mine.height !== theirs.height)
    return [`${mine.width} by ${mine.height} pixels`, `${theirs.width} by ${theirs.height} pixels`];
  const pixel = Math.floor(mine.pixels.findIndex((value, at) => value !== theirs.pixels[at]) / 4);
  if (pixel < 0) return undefined;
  const place = `(${pixel % mine.width}, ${Math.floor(pixel / mine.width)})`;
  const colour = (pixels: ArrayLike<number>): string =>
    `#${[0, 1, 2].map((part) => pixels[4 * pixel + part].toString(16).padStart(2, "0")).join("")} at ${place}`;
  return [colour(mine.pixels), colour(theirs.pixels)];
}
