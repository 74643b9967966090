import type { Overrides } from "../program/job.ts";

/** What `retrobench serve` tells the page, at `served.json`. No entries means the shipped games. */
export interface Served {
  /** `files` has all that the spec or program rests on, in base64, by path. */
  entries: { path: string; overrides: Overrides; files: Record<string, string> }[];
}

/** The server puts a `meta` element of this name in the page. A static site has none. */
export const SERVED_META = "retrobench-served";
