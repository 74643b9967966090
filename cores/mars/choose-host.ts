// Works out the option `host`, the tools and the Bitmap Display's settings, where they are left out.
import type { Assembly } from "../backend.ts";
import type { Options } from "../options.ts";
import { hex } from "../support/numerals.ts";
import { mentionsBitmap, readBitmapComments } from "./devices/bitmap-comments.ts";
import type { BitmapSettings } from "./devices/bitmap-display.ts";
import { findFrameBuffer, fitFrameBuffer } from "./devices/frame-buffer.ts";
import { contains, type MemoryLayout } from "./memory-map.ts";
import type { CommonHost, ToolSettings } from "./surroundings.ts";
import type { Survey } from "./survey.ts";

/** Settings stand near the top of a file, on short lines. */
const COMMENTS_READ = 400;
const COMMENT_LENGTH = 200;
const NAMED_ADDRESS = /(display|bitmap|screen|base)_?addr\w{0,12}[\s:,]{1,40}(\.word\s{1,40})?0x[\da-f]{8}/i;
/** The names that widely copied starter code gives the picture. */
const DISPLAY_LABEL = /^(frame_?buffer|(display|bitmap|screen)_?(base_?)?addr(ess)?|addr_dspl)$/i;
/** The bases in MARS's menu that a program has little other reason to spell out. */
const MENU_ADDRESS = /^[^#\n]{0,200}?\b(0x(?:10008000|10040000|10000000))\b/im;

export interface HostPick<Name> {
  host: Name;
  because: string;
}

export interface HostChoice<Name> extends ToolSettings {
  host: Name | CommonHost;
  notes: string[];
  /** As options. */
  picked: Options;
}

/** Options come first, then what the source says, then MARS's defaults. `own` is a host of this CPU alone. */
export function chooseHost<Name extends string>(
  assembly: Assembly,
  options: Options,
  layout: MemoryLayout,
  survey: Survey,
  own: HostPick<Name> | undefined,
): HostChoice<Name> {
  const bitmap = { unitWidth: 1, unitHeight: 1, displayWidth: 512, displayHeight: 256, baseAddress: layout.dataBase };
  const names = Object.keys(bitmap) as (keyof BitmapSettings)[];
  const given = names.find((name) => options[name] !== undefined);
  const isOwn = own !== undefined && (options.host === undefined ? !given : options.host === own.host);
  const comments = isOwn ? "" : commentsOf(assembly);
  const stated = isOwn ? {} : readBitmapComments(comments, layout);
  for (const name of names) bitmap[name] = (options[name] as number | undefined) ?? stated[name] ?? bitmap[name];
  const buffer = findFrameBuffer(assembly);

  const notes: string[] = [];
  let host = options.host as Name | CommonHost | undefined;
  if (host === undefined) {
    const bitmapSign = signOfBitmap(assembly, comments, stated) ?? (buffer && labelSign(buffer.label));
    const picked = given
      ? ({ host: "bitmap", because: `the option ${given} is set` } as const)
      : (own ?? commonHost(bitmapSign, survey, layout, options));
    if (picked) notes.push(`picked host: ${picked.host}, because ${picked.because}`);
    host = picked?.host ?? "console";
  }
  if (host === "bitmap" && options.host === undefined) {
    if (options.baseAddress === undefined && stated.baseAddress === undefined) {
      bitmap.baseAddress = baseInCode(assembly) ?? buffer?.address ?? bitmap.baseAddress;
    }
    if (!given && buffer?.address === bitmap.baseAddress) Object.assign(bitmap, fitFrameBuffer(buffer, stated));
  }
  if (host === "bitmap" && names.some((name) => options[name] === undefined)) {
    const { unitWidth, unitHeight, displayWidth, displayHeight, baseAddress } = bitmap;
    const fromComments = names.some((name) => options[name] === undefined && stated[name] !== undefined);
    const shape = `${displayWidth} x ${displayHeight} pixels in units of ${unitWidth} x ${unitHeight}`;
    notes.push(`bitmap display: ${shape} at ${hex(baseAddress, 8)}${fromComments ? ", from the comments" : ""}`);
  }

  const covered = host === "bitmap" && contains(layout.devices, bitmap.baseAddress);
  const tools = chooseTools(options, covered || host === own?.host ? undefined : survey, host === "lab");
  const picked = { host, ...(host === "bitmap" ? bitmap : {}), ...tools.picked };
  return { ...tools, host, bitmap, notes: [...notes, ...tools.notes], picked };
}

function commonHost(
  bitmapSign: string | undefined,
  survey: Survey,
  layout: MemoryLayout,
  options: Options,
): HostPick<CommonHost> | undefined {
  if (bitmapSign) return { host: "bitmap", because: bitmapSign };
  if (options.digitalLab) return { host: "lab", because: "the option digitalLab is set" };
  const lab = options.digitalLab === undefined && survey.uses("digitalLab");
  if (lab) return { host: "lab", because: `the source uses the Digital Lab Sim at ${hex(lab, 8)}` };
  if (!survey.namesTerminal || !survey.waits) return undefined;
  return { host: "terminal", because: `the source uses the devices at ${hex(layout.devices.start, 8)}` };
}

/** Without a survey, only options attach one. */
function chooseTools(
  options: Options,
  survey: Survey | undefined,
  labShown: boolean,
): Omit<HostChoice<never>, "host" | "bitmap"> {
  const notes: string[] = [];
  const picked: Record<string, boolean> = {};
  const choose = (tool: "digitalLab" | "timer", title: string): boolean => {
    const address = survey?.uses(tool);
    if (options[tool] !== undefined || !address) return options[tool] === true;
    notes.push(`attached ${title}, because the source uses ${hex(address, 8)}`);
    picked[tool] = true;
    return true;
  };
  const digitalLab = labShown || choose("digitalLab", "the Digital Lab Sim");
  return { digitalLab, timer: choose("timer", "the timer"), notes, picked };
}

function signOfBitmap({ symbols }: Assembly, comments: string, stated: Partial<BitmapSettings>): string | undefined {
  if (mentionsBitmap(comments) || (stated.displayWidth && (stated.unitWidth || stated.baseAddress))) {
    return "its comments describe the Bitmap Display";
  }
  const label = Object.keys(symbols).find((name) => DISPLAY_LABEL.test(name));
  return label && labelSign(label);
}

function labelSign(label: string): string {
  return `the source has the label \`${label}\``;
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
