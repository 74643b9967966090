import { setImmediate as yieldToEvents } from "node:timers/promises";
import type { Emulator, Stop } from "../../emulator/emulator.ts";

const BUFFERED_CHARACTERS = 1 << 16;
/** Between slices the process notices a closed pipe, and shows what has been printed. */
const SLICE_MS = 40;

export interface StdioSettings {
  /** The cycle to stop at. */
  target: number;
  /** Where the guest's output goes. */
  write?: (text: string) => void;
  onFrame?: () => void;
}

/** Runs with the guest's console wired to this process. Standard input is read only when the guest waits for it. */
export async function runWithStdio(
  emulator: Emulator,
  { target, write = (text) => process.stdout.write(text), onFrame }: StdioSettings,
): Promise<Stop> {
  let buffered = "";
  const flush = (): void => {
    if (buffered) write(buffered);
    buffered = "";
  };
  const { console } = emulator.machine;
  if (console) {
    console.echo = (text) => {
      buffered += text;
      if (buffered.length > BUFFERED_CHARACTERS) flush();
    };
  }
  let input: AsyncIterator<string> | undefined;
  try {
    for (let sliceEnd = performance.now() + SLICE_MS; ; ) {
      const end = Math.min(target, emulator.endOf({ frames: onFrame ? 1 : 5 }));
      const stop = emulator.runTo(end);
      onFrame?.();
      if (stop.reason === "input" && !console?.closed) {
        flush();
        input ??= process.stdin.setEncoding("utf8")[Symbol.asyncIterator]();
        const { done, value } = await input.next();
        if (done) emulator.closeInput();
        else emulator.input(value);
      } else if (stop.reason !== "budget" || end >= target) return stop;
      if (performance.now() < sliceEnd) continue;
      flush();
      await yieldToEvents();
      sliceEnd = performance.now() + SLICE_MS;
    }
  } finally {
    flush();
    await input?.return?.();
  }
}
