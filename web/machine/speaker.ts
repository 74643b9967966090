import type { MachineEvent } from "../../cores/events.ts";
import { Synthesiser } from "../../harness/output/synthesiser.ts";
import type { Sound } from "./pacer.ts";

const SAMPLE_RATE = 48_000;
/** Sound is queued this far ahead, to ride out uneven frames. */
const LEAD_SECONDS = 0.06;
const MOST_QUEUED_SECONDS = 0.35;

let context: AudioContext | undefined;

/** After a call or a locked screen, iOS leaves it `interrupted`. A browser that refuses is asked again at the next gesture. */
function resume(): void {
  if (context && context.state !== "running") context.resume().catch(() => {});
}

document.addEventListener("visibilitychange", () => document.hidden || resume());

// Browsers allow sound only once the user has done something.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(
    gesture,
    () => {
      context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
      resume();
    },
    true,
  );
}

/** Plays one machine's sound. */
export class Speaker implements Sound {
  private readonly synthesiser = new Synthesiser(SAMPLE_RATE);
  private queuedUntil = 0;

  readonly event = (event: MachineEvent): void => this.synthesiser.hear(event);

  play(from: number, to: number, ms: number, audible: boolean): void {
    if (
      !audible ||
      ms < 1 ||
      context?.state !== "running" ||
      this.queuedUntil > context.currentTime + MOST_QUEUED_SECONDS
    ) {
      this.synthesiser.skip(ms);
      return;
    }
    const samples = this.synthesiser.render(from, to, ms);
    if (this.queuedUntil < context.currentTime) this.queuedUntil = context.currentTime + LEAD_SECONDS;
    if (samples.some((sample) => Math.abs(sample) > 1e-4)) {
      const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
      buffer.copyToChannel(samples, 0);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.queuedUntil);
    }
    this.queuedUntil += samples.length / SAMPLE_RATE;
  }
}
