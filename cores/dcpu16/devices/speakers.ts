/** The two speakers of hobby emulators. Each holds a square wave of B Hz until it is given another; 0 is silence. */
import type { SoundEvent } from "../../events.ts";
import type { DeviceState } from "../../machine.ts";
import type { Command, Computer, Device } from "./device.ts";

export const SPEAKER_ID = 0x02060001;
export const TWO_CHANNEL_SPEAKER_ID = 0xc0f00001;
const MAKER = 0x5672746b;
const HIGHEST_HZ = 10_000;
/** A channel's tone is a note of this length, in a loop. */
const NOTE_MS = 10_000;

type Play = (event: SoundEvent) => void;

export class Speaker implements Device {
  readonly name = "speaker";
  readonly id = SPEAKER_ID;
  readonly version = 1;
  readonly maker = MAKER;
  readonly commands: readonly Command[] = [];
  readonly anyCommand: Command;
  state = { hz: 0 };

  constructor(computer: Computer, play: Play) {
    const run = (wanted: number): void => {
      const [hz, cycle] = [Math.min(HIGHEST_HZ, wanted), computer.cycles];
      this.state.hz = hz;
      play(hz === 0 ? { kind: "speaker", cycle, level: 0 } : { kind: "tone", cycle, hz, duty: 0.5 });
    };
    this.anyCommand = { name: "set tone", takesB: true, run };
  }

  inspect(): DeviceState {
    return { name: "Speaker", values: { tone: toneOf(this.state.hz) } };
  }
}

export class TwoChannelSpeaker implements Device {
  readonly name = "speaker2";
  readonly id = TWO_CHANNEL_SPEAKER_ID;
  readonly version = 1;
  readonly maker = MAKER;
  readonly commands: readonly Command[];
  state = { hz: [0, 0] };

  constructor(computer: Computer, play: Play) {
    this.commands = [0, 1].map((channel) => ({
      name: `set tone of channel ${channel}`,
      takesB: true,
      run: (hz) => {
        if (hz === this.state.hz[channel]) return;
        this.state.hz[channel] = hz;
        const [name, cycle] = [`channel ${channel}`, computer.cycles];
        const tune = { ms: NOTE_MS, notes: [{ atMs: 0, ms: NOTE_MS, hz, volume: 0.6, wave: "square" } as const] };
        play(hz === 0 ? { kind: "stop", cycle, name } : { kind: "play", cycle, name, tune, loop: true });
      },
    }));
  }

  inspect(): DeviceState {
    const [first, second] = this.state.hz.map(toneOf);
    return { name: "Two-channel speaker", values: { "channel 0": first, "channel 1": second } };
  }
}

function toneOf(hz: number): string {
  return hz === 0 ? "silent" : `${hz} Hz`;
}
