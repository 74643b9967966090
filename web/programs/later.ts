// The first screen has three games. The other machines, games, specs and lessons are fetched when one is needed, and
// so is the code that reads specs and stored programs.
import { GAMES } from "shipped:first";
import { batch, signal } from "@preact/signals";
import { editsOf, entries } from "./bench.ts";
import { type Entry, openShipped } from "./entry.ts";
import { loadLaterCode } from "./first-screen.ts";
import { loadAllShipped, SHIPPED_SPECS } from "./shipped.ts";

export const LATER_GAMES = GAMES.flatMap(({ name, first }) => (first ? [] : [name]));

/** The games that belong on the bench, but have not been fetched. */
export const laterGames = signal<typeof GAMES>([]);

/** The shipped games that are at hand. The others join the bench with `loadTheRest`. */
export function shippedGames(): Entry[] {
  laterGames.value = GAMES.filter(({ name }) => !SHIPPED_SPECS.has(name));
  return GAMES.flatMap(({ name }) => openShipped(name) ?? []);
}

/** Await it before anything is kept, or anything but the first three games is opened. Only the first call is slow. */
export async function loadTheRest(): Promise<void> {
  await Promise.all([loadLaterCode(), loadAllShipped()]);
  if (laterGames.peek().length === 0) return;
  batch(() => {
    const games = laterGames.peek().flatMap(({ name }) => openShipped(name) ?? []);
    entries.value = [...entries.peek(), ...games.map((entry) => editsOf(entry).entry.peek())];
    laterGames.value = [];
  });
}

/** For a module that is imported on demand: only Play's first screen can do without the rest. */
export async function withTheRest<Module>(loading: Promise<Module>): Promise<Module> {
  return (await Promise.all([loading, loadTheRest()]))[0];
}
