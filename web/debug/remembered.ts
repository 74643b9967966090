import * as z from "zod";
import type { Breakpoint } from "../../harness/debug/breakpoints.ts";

/** The number is the version of the format. */
const PREFIX = "retrobench.debug.v1:";

/** What the user has set up on one program. It is kept for the tab's life only, since lines move between visits. */
export interface Remembered {
  breakpoints: readonly Breakpoint[];
  /** Positions in `breakpoints`. */
  disabled: readonly number[];
  watches: readonly string[];
}

const place = z.union([z.string(), z.number()]);
const when = { condition: z.string().optional() };
const sized = { size: z.number().optional(), ...when };
const breakpoint = z.union([
  z.object({ line: z.int().min(1), file: z.string().optional(), ...when }),
  z.object({ address: place, ...when }),
  z.object({ read: place, ...sized }),
  z.object({ write: place, ...sized }),
  z.object({ change: z.string(), ...when }),
  z.object({ condition: z.string() }),
]);
const schema = z.object({ breakpoints: z.array(breakpoint), disabled: z.array(z.int()), watches: z.array(z.string()) });

export function recall(program: string): Remembered {
  try {
    return schema.parse(JSON.parse(sessionStorage.getItem(PREFIX + program) ?? ""));
  } catch {
    return { breakpoints: [], disabled: [], watches: [] };
  }
}

export function remember(program: string, setup: Remembered): void {
  try {
    if (setup.breakpoints.length + setup.watches.length === 0) sessionStorage.removeItem(PREFIX + program);
    else sessionStorage.setItem(PREFIX + program, JSON.stringify(setup));
  } catch {
    // Storage may be full or forbidden. They then last until the page is reloaded.
  }
}
