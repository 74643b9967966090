import { bytesOf, type Content, pathBeside } from "../../cores/support/files.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import { type Job, mainName } from "../program/job.ts";

/** The part of a job that editing changes. Of `path`, only the main file's name counts. */
export type Version = Pick<Job, "path" | "files" | "options">;

export function withVersion(job: Job, version: Version): Job {
  return { ...job, path: pathBeside(job.path, mainName(version)), files: version.files, options: version.options };
}

/** Like `withVersion`, for a version that may lack some of the job's files. Those that `base` had were removed. */
export function overlaid(job: Job, version: Version, base = version): Job {
  const others = [...job.files].filter(([name]) => !version.files.has(name) && !base.files.has(name));
  return withVersion(job, { ...version, files: new Map([...version.files, ...others]) });
}

/** Undefined for an image, a tape or the like. */
export function textIn(content: Content | undefined): string | undefined {
  return content === undefined || looksBinary(content) ? undefined : decodeText(content).text;
}

/** Even the encoding and the line ends count. */
export function sameBytes(a: Content | undefined, b: Content | undefined): boolean {
  if (a === b || a === undefined || b === undefined) return a === b;
  const [first, second] = [bytesOf(a), bytesOf(b)];
  return first.length === second.length && first.every((byte, at) => byte === second[at]);
}

/** Text is the same whatever its encoding and line ends. */
export function sameContent(a: Content | undefined, b: Content | undefined): boolean {
  if (a === b || a === undefined || b === undefined) return a === b;
  return looksBinary(a) && looksBinary(b) ? sameBytes(a, b) : textIn(a) === textIn(b);
}

export function sameValue(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function sameVersion(a: Version, b: Version): boolean {
  return (
    a === b ||
    (mainName(a) === mainName(b) &&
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

/** The name in `after` of a file of `before`. It was renamed if it is the only one gone, and there is one new file. */
export function nameAfter(before: Version, after: Version, name: string): string {
  if (after.files.has(name)) return name;
  if (name === mainName(before)) return mainName(after);
  const [gone, added] = [namesOnlyIn(before, after), namesOnlyIn(after, before)];
  return gone.length === 1 && gone[0] === name && added.length === 1 ? added[0] : name;
}

function namesOnlyIn(version: Version, other: Version): string[] {
  return [...version.files.keys()].filter((name) => !other.files.has(name));
}
