/** Checks of what has happened since the last check: sounds, and calls to the host. */
import type { HostCall } from "../../cores/events.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { UsageError } from "../errors.ts";
import type { CallPattern, Expectations } from "../spec/expectations.ts";
import { asList } from "../spec/fields.ts";
import { showArgument, valueTest } from "./matcher.ts";
import type { Mismatch } from "./results.ts";

type ListCheck<Pattern> = Partial<Record<"contains" | "never" | "equals", Pattern[]>>;

/** Events kept between two checks. A program that makes more is in a loop, and the first ones tell why. */
export const EVENT_LIMIT = 100_000;
const SHOWN_EVENTS = 24;

export function checkSounds(
  sounds: readonly string[],
  given: NonNullable<Expectations["sounds"]>,
): Generator<Mismatch> {
  requireWholeRecord("sounds", sounds, given);
  return checkList("sounds", sounds, given, (sound, name) => sound === name, String, String);
}

export function checkCalls(
  emulator: Emulator,
  calls: readonly HostCall[],
  given: NonNullable<Expectations["calls"]>,
): Generator<Mismatch> {
  requireWholeRecord("host calls", calls, given);
  const among = Array.isArray(given) ? undefined : given.among;
  const spell = ([number, ...args]: unknown[]): string =>
    args.length > 0 ? `${number}(${args.join(", ")})` : `${number}`;
  return checkList<HostCall, CallPattern>(
    "host calls",
    among ? calls.filter(({ number }) => among.includes(number)) : calls,
    given,
    ({ number, args }, pattern) =>
      asList(pattern).every(
        (matcher, index) =>
          index <= args.length && valueTest(matcher, emulator, 32).matches(index ? args[index - 1] : number),
      ),
    ({ number, args }) => spell([number, ...args.map((each) => showArgument(each, emulator))]),
    (pattern) =>
      spell(
        asList(pattern).map((each) => (typeof each === "number" ? each : valueTest(each, emulator, 32).describe())),
      ),
  );
}

/** A record that is full can show that something happened, but not that it did not. */
function requireWholeRecord(subject: string, items: readonly unknown[], given: unknown[] | ListCheck<unknown>): void {
  if (items.length >= EVENT_LIMIT && !Array.isArray(given) && (given.never || given.equals))
    throw new UsageError(
      `there were more than ${EVENT_LIMIT} ${subject} since they were last checked; check them more often`,
    );
}

function* checkList<Item, Pattern>(
  subject: string,
  items: readonly Item[],
  given: Pattern[] | ListCheck<Pattern>,
  matches: (item: Item, pattern: Pattern) => boolean,
  showItem: (item: Item) => string,
  showPattern: (pattern: Pattern) => string,
): Generator<Mismatch> {
  const check: ListCheck<Pattern> = Array.isArray(given) ? { contains: given } : given;
  const { contains = [], never = [], equals } = check;
  const actual =
    `${items.length > SHOWN_EVENTS ? "…, " : ""}${items.slice(-SHOWN_EVENTS).map(showItem).join(", ")}` || "none";
  const list = (patterns: Pattern[]): string => patterns.map(showPattern).join(", ") || "none";

  let found = 0;
  for (const item of items) if (found < contains.length && matches(item, contains[found])) found++;
  if (found < contains.length) {
    const after = found > 0 ? ` after ${showPattern(contains[found - 1])}` : "";
    yield {
      message: `the ${subject} do not include ${showPattern(contains[found])}${after}`,
      expected: list(contains),
      actual,
    };
  }
  for (const pattern of never) {
    const item = items.find((each) => matches(each, pattern));
    if (item !== undefined)
      yield {
        message: `the ${subject} include ${showItem(item)}`,
        expected: `nothing like ${showPattern(pattern)}`,
        actual,
      };
  }
  if (!equals) return;
  const wrong = equals.findIndex((pattern, index) => index >= items.length || !matches(items[index], pattern));
  if (wrong < 0 && items.length === equals.length) return;
  const at = wrong < 0 ? equals.length : wrong;
  const [wanted, came] = [equals.slice(at, at + 1).map(showPattern), items.slice(at, at + 1).map(showItem)];
  const problem =
    came.length === 0
      ? `lack ${wanted}`
      : wanted.length === 0
        ? `have an extra ${came}`
        : `have ${came} in the place of ${wanted}`;
  yield { message: `the ${subject} ${problem}`, expected: list(equals), actual };
}
