import type { Snapshot } from "../../cores/machine.ts";

type Part = ArrayBufferView | string;

/** Roughly what a snapshot takes in memory, erring high. Its large parts may be in other snapshots too. */
export interface Weight {
  ownBytes: number;
  parts: Part[];
}

const LONG_TEXT = 1000;

export function weigh(snapshot: Snapshot): Weight {
  const weight: Weight = { ownBytes: 0, parts: [] };
  const visit = (value: unknown): void => {
    weight.ownBytes += 16;
    if (typeof value === "string") {
      if (value.length < LONG_TEXT) weight.ownBytes += value.length * 2;
      // Text that grew a character at a time is a chain of links, each far larger than its character. A match joins them.
      else if (/^/.test(value)) weight.parts.push(value);
    } else if (ArrayBuffer.isView(value)) {
      weight.parts.push(value);
    } else if (typeof value === "object" && value !== null) {
      weight.ownBytes += 16;
      for (const item of Array.isArray(value) ? value : Object.values(value)) visit(item);
    }
  };
  visit(snapshot);
  return weight;
}

/** Adds weights up, counting a shared part once. */
export class TotalWeight {
  bytes = 0;
  private readonly arrays = new Set<ArrayBufferView>();
  private lastTexts: Part[] = [];

  /** Returns how much it added. */
  add({ ownBytes, parts }: Weight): number {
    let added = ownBytes;
    for (const part of parts) {
      if (typeof part === "string") {
        if (!this.lastTexts.includes(part)) added += part.length * 2;
      } else if (!this.arrays.has(part)) {
        this.arrays.add(part);
        added += 250 + part.byteLength;
      }
    }
    this.lastTexts = parts.filter((part) => typeof part === "string");
    this.bytes += added;
    return added;
  }
}
