import { useState } from "preact/hooks";
import type { Stride } from "../../harness/compare/stepper.ts";
import { notePlace, placeNow } from "../shell/route.ts";

/** A link could ask for any number of steps. */
const MOST_STRIDES = 10_000;
const STRIDES: Readonly<Record<string, Stride>> = { m: "mark", i: "instruction", e: "end" };

/** State that is kept in the page's address, so that a reload or a link comes back to it. Empty text is left out. */
export function usePlace(name: string): [string, (change: (before: string) => string) => void] {
  const [value, setValue] = useState(() => placeNow().get(name) ?? "");
  const update = (change: (before: string) => string): void =>
    setValue((before) => {
      const text = change(before);
      notePlace({ [name]: text });
      return text;
    });
  return [value, update];
}

/** "m2i" is two marks and then an instruction. */
export function readStrides(text: string): Stride[] {
  const runs = [...text.slice(0, MOST_STRIDES).matchAll(/([mie])(\d{0,4})/g)];
  const strides: Stride[] = [];
  for (const [, letter, count] of runs) {
    const room = MOST_STRIDES - strides.length;
    strides.push(...new Array(Math.min(room, Number(count || 1))).fill(STRIDES[letter]));
  }
  return strides;
}

export function writeStrides(strides: readonly Stride[]): string {
  const letters = strides.map((stride) => stride[0]).join("");
  return letters.replace(/(.)\1{1,9998}/g, (run, letter) => `${letter}${run.length}`);
}
