import { type Layout, partsOf, textIn } from "./claim.ts";

/** The stem is the assignment's title and the user name. A name without a file is a receipt. */
const NAME = /^(?<stem>.+?)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.+))$/s;

export const blackboard: Layout = (listing) => {
  const found = listing.flatMap(({ name, tree }) => {
    const fields = NAME.exec(name)?.groups;
    return fields ? [{ stem: fields.stem, receipt: fields.file ? "" : textIn(tree) }] : [];
  });
  const stems = [...new Set(found.map(({ stem }) => stem))];
  const stated = found.map(({ stem, receipt }) => titleIn(receipt, stem));
  const title = stated.find((each) => each && stems.every((stem) => stem.startsWith(each))) ?? likeliestTitle(stems);
  return (listed) => {
    const fields = NAME.exec(listed.name)?.groups;
    if (!fields) return undefined;
    return [{ student: fields.stem.slice(title.length), attempt: fields.attempt, parts: partsOf(listed, fields.file) }];
  };
};

/** The beginning of the stem that is not the user name, if the receipt tells. */
function titleIn(receipt: string, stem: string): string | undefined {
  const user = /^[^:\n]+: .*\(([^()\n]+)\)\s*$/m.exec(receipt)?.[1];
  if (user && stem.endsWith(`_${user}`)) return stem.slice(0, -user.length);
  const title = /^Assignment: (.+)$/m.exec(receipt)?.[1].trim();
  return title && stem.startsWith(`${title}_`) ? `${title}_` : undefined;
}

/** Titles and user names may both have underscores. The title is as much as all the stems begin with. */
function likeliestTitle([first = "", ...others]: readonly string[]): string {
  const beginnings = Array.from(first.matchAll(/_/g), ({ index }) => first.slice(0, index + 1));
  if (others.length > 0) return beginnings.findLast((each) => others.every((other) => other.startsWith(each))) ?? "";
  // With one student there is nothing to compare, but a title tends to end with a number or a word after a space.
  return beginnings.findLast((each) => /(\d| [^_]*)_$/.test(each)) ?? beginnings[0] ?? "";
}
