import { type Layout, partsOf } from "./claim.ts";

const ANONYMOUS = /^(?<late>LATE_)?(?<student>anon_[A-Za-z\d]{5})_(?:\d+_|(?=(?:text|link)\.html$))(?<file>.+)$/s;
const QUIZ = /^(?<student>.*?\D)_?(?<id>\d+)_question_\d+_\d+_(?<file>.+)$/s;
const NAMED =
  /^(?<student>\d*[^\d_].*?)_(?<late>LATE_|late_)?(?<id>\d+)_(?:(?<fileId>\d+)_|(?=(?:text|link)\.html$))(?<file>.+)$/s;
/** One student's files are uploaded together, so they are few and their numbers are close. */
const MOST_FILES = 20;
const MOST_SPREAD = 0.001;
const LEAST_SPREAD = 1000;

type Fields = Record<"student" | "file", string> & Partial<Record<"id" | "late" | "fileId", string>>;

export const canvas: Layout = (listing) => {
  const fieldsOf = (pattern: RegExp, name: string): Fields | undefined => pattern.exec(name)?.groups as Fields;
  const isSure = (name: string): Fields | undefined => fieldsOf(ANONYMOUS, name) ?? fieldsOf(QUIZ, name);
  const named = listing.flatMap(({ name }) => (isSure(name) ? [] : (fieldsOf(NAMED, name) ?? [])));
  const areNamed = named.length > 0 && areCanvasNames(named);
  return (listed) => {
    const fields = isSure(listed.name) ?? (areNamed ? fieldsOf(NAMED, listed.name) : undefined);
    if (!fields) return undefined;
    const { student, id, late, file } = fields;
    return [{ student, id, note: late && "late", parts: partsOf(listed, file) }];
  };
};

/** `lab_2611_1_ann.s` and `lab_2611_2_bo.s` have the form of Canvas's names, but are not one student's files. */
function areCanvasNames(named: readonly Fields[]): boolean {
  const distinct = (key: keyof Fields): number => new Set(named.map((each) => each[key])).size;
  if (distinct("id") > 1) return distinct("student") > 1 || named.every(({ id = "" }) => id.length >= 3);
  const numbers = named.flatMap(({ fileId }) => (fileId === undefined ? [] : Number(fileId)));
  if (named.length === 1) return (named[0].id as string).length >= 3 || numbers.every((each) => each >= 100);
  if (distinct("student") > 1 || distinct("file") < named.length || named.length > MOST_FILES) return false;
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  return least >= 100 && most - least <= Math.max(LEAST_SPREAD, most * MOST_SPREAD);
}
