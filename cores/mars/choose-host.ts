// Works out the option `host` and the Bitmap Display's settings, where they are left out.
import type { Assembly } from "../backend.ts";
import type { Options } from "../options.ts";
import { hex } from "../support/numerals.ts";
import { mentionsBitmap, readBitmapComments } from "./devices/bitmap-comments.ts";
import type { BitmapSettings } from "./devices/bitmap-display.ts";
import type { MemoryLayout } from "./memory-map.ts";

/** Settings stand near the top of a file, on short lines. */
const COMMENTS_READ = 400;
const COMMENT_LENGTH = 200;
const NAMED_ADDRESS = /(display|bitmap|screen|base)_?addr\w{0,12}[\s:,]{1,40}(\.word\s{1,40})?0x[\da-f]{8}/i;
/** The names that widely copied starter code gives the picture. */
const DISPLAY_LABEL = /^(frame_?buffer|(display|bitmap|screen)_?(base_?)?addr(ess)?|addr_dspl)$/i;
/** The bases in MARS's menu that a program has little other reason to spell out. */
const MENU_ADDRESS = /^[^#\n]{0,200}?\b(0x(?:10008000|10040000|10000000))\b/im;

/** A CPU's own reading of a program. `bitmapSign` is what suggests the Bitmap Display, if anything does. */
type Detector<Name> = (
  program: Assembly,
  layout: MemoryLayout,
  bitmapSign: string | undefined,
) => { host: Name; because: string } | undefined;

/** Options come first, then what the source says, then MARS's defaults. */
export function chooseHost<Name extends string>(
  assembly: Assembly,
  options: Options,
  layout: MemoryLayout,
  detect: Detector<Name>,
): { host: Name | "console" | "bitmap"; bitmap: BitmapSettings; notes: string[] } {
  const comments = commentsOf(assembly);
  const stated = readBitmapComments(comments, layout);
  const bitmap = { unitWidth: 1, unitHeight: 1, displayWidth: 512, displayHeight: 256, baseAddress: layout.dataBase };
  const names = Object.keys(bitmap) as (keyof BitmapSettings)[];
  for (const name of names) bitmap[name] = (options[name] as number | undefined) ?? stated[name] ?? bitmap[name];

  const notes: string[] = [];
  let host = options.host as Name | "console" | "bitmap" | undefined;
  if (host === undefined) {
    const given = names.find((name) => options[name] !== undefined);
    const picked = given
      ? ({ host: "bitmap", because: `the option ${given} is set` } as const)
      : detect(assembly, layout, signOfBitmap(assembly, comments, stated));
    if (picked) notes.push(`picked host: ${picked.host}, because ${picked.because}`);
    host = picked?.host ?? "console";
  }
  if (host === "bitmap" && options.baseAddress === undefined && stated.baseAddress === undefined) {
    bitmap.baseAddress = (options.host === undefined ? baseInCode(assembly) : undefined) ?? bitmap.baseAddress;
  }
  if (host === "bitmap" && names.some((name) => options[name] === undefined)) {
    const { unitWidth, unitHeight, displayWidth, displayHeight, baseAddress } = bitmap;
    const fromComments = names.some((name) => options[name] === undefined && stated[name] !== undefined);
    const shape = `${displayWidth} x ${displayHeight} pixels in units of ${unitWidth} x ${unitHeight}`;
    notes.push(`bitmap display: ${shape} at ${hex(baseAddress, 8)}${fromComments ? ", from the comments" : ""}`);
  }
  return { host, bitmap, notes };
}

function signOfBitmap({ symbols }: Assembly, comments: string, stated: Partial<BitmapSettings>): string | undefined {
  if (mentionsBitmap(comments) || (stated.displayWidth && (stated.unitWidth || stated.baseAddress))) {
    return "its comments describe the Bitmap Display";
  }
  const buffer = Object.keys(symbols).find((name) => DISPLAY_LABEL.test(name));
  return buffer && `the source has the label \`${buffer}\``;
}

/** The first comments of each source file, one to a line, and then any constant that names a display's address. */
function commentsOf({ sources }: Assembly): string {
  const comments: string[] = [];
  for (const source of Object.values(sources)) {
    let count = 0;
    for (const [comment] of source.matchAll(/#.*/g)) {
      if (count++ === COMMENTS_READ) break;
      comments.push(comment.slice(1, COMMENT_LENGTH).replace(/\s+/g, " "));
    }
  }
  for (const source of Object.values(sources))
    comments.push(NAMED_ADDRESS.exec(source)?.[0].replace(/\s+/g, " ") ?? "");
  return comments.join("\n");
}

/** For a program whose comments do not give the display's base. */
function baseInCode({ sources }: Assembly): number | undefined {
  const written = Object.values(sources).flatMap((source) => MENU_ADDRESS.exec(source)?.[1] ?? []);
  return written.length > 0 ? Number(written[0]) : undefined;
}
