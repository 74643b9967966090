/** Works out which devices a 1.7 program wants, and at which indexes. */
import type { Assembly } from "../../backend.ts";
import { HMD2043_ID } from "../devices/hmd2043.ts";
import { M35FD_ID } from "../devices/m35fd.ts";
import { SPEAKER_ID, TWO_CHANNEL_SPEAKER_ID } from "../devices/speakers.ts";
import { MOST_VERTICES, SPED3_ID } from "../devices/sped3.ts";
import { flatten } from "../image.ts";
import { type DeviceName, USUAL_DEVICES } from "../settings.ts";
import type { DeviceCall } from "./trial.ts";

const IDS: readonly [DeviceName, number][] = [
  ["m35fd", M35FD_ID],
  ["hmd2043", HMD2043_ID],
  ["sped3", SPED3_ID],
  ["speaker", SPEAKER_ID],
  ["speaker2", TWO_CHANNEL_SPEAKER_ID],
];
/** The low ten bits of any HWQ. */
const HWQ = 0x11 << 5;
/** A longer line of data is a font or a picture, which may hold any word by chance. */
const LONGEST_ID_LINE = 4;
/** A clock that ticks less often than every 17 seconds is more likely the address of a screen. */
const SLOWEST_CLOCK = 0x400;
const MOST_INDEXES = 8;

/** The further devices whose ids the program has. Some programs compare only half of an id. */
export function devicesNamedIn({ segments, sourceMap }: Assembly): DeviceName[] {
  const words = flatten(segments);
  if (!words.some((word) => (word & 0x3ff) === HWQ)) return [];
  const hasCode = sourceMap.some(({ kind }) => kind === "code");
  const meant = new Set(hasCode ? [] : words);
  for (const { address, size } of sourceMap) {
    if (size <= LONGEST_ID_LINE) for (let at = address; at < address + size; at++) meant.add(words[at]);
  }
  return IDS.flatMap(([name, id]) => {
    // The speakers' low half is just 1.
    const halves = [id >>> 16, id & 0xffff].filter((half) => half > 1);
    const hasBoth = halves.length === 2 && halves.every((half) => words.includes(half));
    return hasBoth || halves.some((half) => meant.has(half)) ? [name] : [];
  });
}

/** For a program that uses fixed indexes: an order that fits its calls. Undefined if the usual one does. */
export function orderFitting(calls: readonly DeviceCall[]): DeviceName[] | undefined {
  const indexes = [...new Set(calls.map(({ index }) => index))].filter((index) => index < MOST_INDEXES);
  const guesses = indexes
    .map((index) => ({ index, kinds: kindsFitting(calls.filter((call) => call.index === index)) }))
    .filter(({ kinds }) => kinds.length > 0);
  if (guesses.every(({ index, kinds }) => kinds.includes(USUAL_DEVICES[index] ?? "none"))) return undefined;

  const order: (DeviceName | undefined)[] = [];
  for (const { index, kinds } of guesses.sort((a, b) => a.kinds.length - b.kinds.length || a.index - b.index)) {
    const kind = kinds.find((each) => !order.includes(each));
    if (kind !== undefined && (index < USUAL_DEVICES.length || !kinds.includes("none"))) order[index] = kind;
  }
  for (const name of USUAL_DEVICES) {
    let free = 0;
    while (order[free]) free++;
    if (!order.includes(name)) order[free] = name;
  }
  const whole = Array.from(order, (name) => name ?? "none");
  return whole.join() === USUAL_DEVICES.join() ? undefined : whole;
}

/** The devices that these calls would make sense to, likeliest first. */
function kindsFitting(calls: readonly DeviceCall[]): DeviceName[] {
  const any = (test: (call: DeviceCall) => boolean): boolean => calls.some(test);
  if (any(({ a, y, setsXY, readsC }) => a === 1 && setsXY && y >= 1 && y <= MOST_VERTICES && !readsC)) return ["sped3"];
  const starts = any(({ a, b, setsB }) => a === 0 && b !== 0 && setsB);
  const mapsHigh = any(({ a, b, setsB }) => a === 0 && b >= SLOWEST_CLOCK && setsB);
  const polls = calls
    .filter(({ a }) => a === 1 || a === 2)
    .some(({ readsC, setsB, a }) => readsC && (a === 2 || !setsB));
  const highest = Math.max(...calls.map(({ a }) => a));
  const fits = {
    display: highest <= 5 && !polls,
    keyboard: highest <= 3 && !starts,
    clock: highest <= 2 && !mapsHigh && !(polls && !any(({ a }) => a === 0)),
    none: !mapsHigh,
  };
  const setsMessage = any(({ a, b, readsC }) => a === 2 && b >= 1 && b <= 15 && !readsC);
  const likeliest = setsMessage ? "clock" : starts ? "display" : "keyboard";
  return [...new Set([likeliest, "clock", "keyboard", "display", "none"] as const)].filter((kind) => fits[kind]);
}
