import * as z from "zod";
import type { Breakpoint } from "../../harness/debug/breakpoints.ts";
import { ifPossible } from "../../harness/if-possible.ts";
import { type Entry, placeOf } from "../programs/entry.ts";
import { debugShelf, shelves } from "../storage.ts";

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

export function recall(entry: Entry): Remembered {
  const stored = ifPossible(() => schema.parse(JSON.parse(debugShelf.read(nameOf(entry)) ?? "")));
  return stored ?? { breakpoints: [], disabled: [], watches: [] };
}

export function remember(entry: Entry, setup: Remembered): void {
  const isEmpty = setup.breakpoints.length + setup.watches.length === 0;
  debugShelf.write(nameOf(entry), isEmpty ? undefined : JSON.stringify(setup));
}

function nameOf(entry: Entry): string {
  return shelves.programs.prefix + placeOf(entry);
}
