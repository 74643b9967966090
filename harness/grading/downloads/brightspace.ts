import { type Layout, partsOf } from "./claim.ts";

const NAME =
  /^(?<id>\d+)-\d+ - (?:(?<login>[A-Za-z]?\d{4,})(?: - |[ _-]))?(?<student>.+?) ?- (?<time>(?:(?! - ).)*\d{4}(?:(?! - ).)*)(?: - (?<file>.+))?$/s;
/** Dates are in the language of the site. */
const LANGUAGES = ["en", "fr", "es", "pt", "de", "nl", "sv", "da", "it", "tr"];

export const brightspace: Layout = (listing) => {
  const isDownload = listing.some(({ name }) => NAME.test(name));
  return (listed) => {
    if (isDownload && listed.name === "index.html") return [];
    const fields = NAME.exec(listed.name)?.groups;
    if (!fields) return undefined;
    const { id, login, student, time, file } = fields;
    const attempt = sortable(time);
    const unsure = `${UNREAD_TIME}${time}`;
    return [{ student, id, login, attempt: attempt ?? unsure, parts: partsOf(listed, file) }];
  };
};

/** It begins an attempt whose time could not be read, so that nobody knows whether it is the last. */
export const UNREAD_TIME = "?";

/** "Mar 1, 2026 926 PM" is 2026-03-01-2126. */
function sortable(text: string): string | undefined {
  const parts = /^(.*\d{4}.*?)(\d\d?)[:_ h.]{0,3}(\d\d)(?: ?([ap])\.? ?m\.?)?$/i.exec(
    text.replace(/ (?=\d{3,4}\D*$)/, " |"),
  );
  const [, date = "", hour = "", minute = "", half = ""] = parts ?? [];
  const year = /\d{4}/.exec(date)?.[0];
  const numbers = date.replace(/\d{4}/, "").match(/\d+/g)?.map(Number) ?? [];
  const isYearFirst = numbers.length === 2 && /^\d{4}/.test(date);
  const [month, day] = isYearFirst ? numbers : [numbers.length === 1 ? monthIn(date) : undefined, numbers[0]];
  if (!year || !month) return undefined;
  const isAfternoon = /p/i.test(half) || /下午|午後|오후/.test(date);
  const hours =
    half || isAfternoon || /上午|午前|오전/.test(date) ? (Number(hour) % 12) + (isAfternoon ? 12 : 0) : Number(hour);
  return [year, month, day, hours, minute].map((each) => String(each).padStart(2, "0")).join("-");
}

let months: Map<string, number> | undefined;

function monthIn(date: string): number | undefined {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  months ??= new Map(
    LANGUAGES.flatMap((language) =>
      (["short", "long"] as const).flatMap((length) => {
        const { format } = new Intl.DateTimeFormat(language, { month: length, timeZone: "UTC" });
        const nameOf = (month: number): string => wordsOf(format(Date.UTC(2000, month)))[0];
        return Array.from({ length: 12 }, (_, month) => [nameOf(month), month + 1] as const);
      }),
    ),
  );
  // A day of the week may come first, and Tuesday is "mar" in some languages.
  return wordsOf(date)
    .map((word) => months?.get(word))
    .findLast(Boolean);
}
