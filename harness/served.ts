import type { Overrides } from "./target.ts";

/** What `retrobench serve` tells the page, at `served.json`. */
export interface Served {
  /** The specs and programs to show. None means the shipped games. */
  entries: { path: string; overrides: Overrides }[];
  /** Every file that they rest on, in base64, by path. */
  files: Record<string, string>;
  /** Paths of the shipped specs, by name. */
  shipped: Record<string, string>;
}

/** The server puts a `meta` element of this name in the page. A static site has none. */
export const SERVED_META = "retrobench-served";
