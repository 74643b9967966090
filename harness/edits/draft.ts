import { type Content, pathBeside } from "../../cores/support/files.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import { type Job, mainName } from "../program/job.ts";

/** A program's files and options as plain data, which can be edited, stored and sent. */
export interface Draft {
  main: string;
  /** By path from the main file's folder, the main file included. */
  files: ReadonlyMap<string, Content>;
  options: Job["options"];
}

export function draftOf(job: Job): Draft {
  return { main: mainName(job), files: job.files, options: job.options };
}

export function withDraft(job: Job, { main, files, options }: Draft): Job {
  return { ...job, path: pathBeside(job.path, main), files, options };
}

/** Undefined for an image, a tape or the like. */
export function textIn(content: Content | undefined): string | undefined {
  return content === undefined || looksBinary(content) ? undefined : decodeText(content).text;
}

/** Text is the same whatever its encoding and line ends. */
export function sameContent(a: Content | undefined, b: Content | undefined): boolean {
  if (a === b || a === undefined || b === undefined) return a === b;
  if (!looksBinary(a) || !looksBinary(b)) return textIn(a) === textIn(b);
  return a.length === b.length && (a as Uint8Array).every((byte, at) => byte === b[at]);
}

export function sameValue(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function sameDraft(a: Draft, b: Draft): boolean {
  return (
    a === b ||
    (a.main === b.main &&
      a.files.size === b.files.size &&
      [...a.files].every(([name, content]) => sameContent(content, b.files.get(name))) &&
      Object.keys({ ...a.options, ...b.options }).every((name) => sameValue(a.options[name], b.options[name])))
  );
}

/** `name`, or else the first of "stem-2.ext", "stem-3.ext"... that is not taken. */
export function freeName(name: string, taken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; taken(free); count++) free = name.replace(/(\.[^./]*)?$/, `-${count}$1`);
  return free;
}
