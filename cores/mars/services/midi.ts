import type { Note } from "../../events.ts";
import type { Guest } from "./guest.ts";
import type { Services } from "./service.ts";

/** The nearest that we have to each family of eight General MIDI instruments, from pianos to sound effects. */
// biome-ignore format: eight to a row
const WAVES: readonly Note["wave"][] = [
  "triangle", "sine", "square", "triangle", "triangle", "sawtooth", "sawtooth", "sawtooth",
  "square", "sine", "square", "triangle", "sine", "triangle", "noise", "noise",
];
/** Leaves room for a chord. */
const LOUDEST = 0.4;

export const MIDI_SERVICES: Services = {
  31: { name: "play note", args: 4, run: play },
  33: { name: "play note and wait", args: 4, run: (guest, ...note) => guest.sleep(play(guest, ...note)) },
};

export function midiHz(pitch: number): number {
  return 440 * 2 ** ((pitch - 69) / 12);
}

/** Returns its length in ms. A value out of range gets MARS's default. */
function play(guest: Guest, pitch: number, length: number, instrument: number, volume: number): number {
  const midi = (value: number, otherwise: number): number => (value >= 0 && value <= 127 ? value : otherwise);
  const [key, ms] = [midi(pitch, 60), length < 0 ? 1000 : length];
  const wave = WAVES[midi(instrument, 0) >> 3];
  const note: Note = { atMs: 0, ms, hz: midiHz(key), volume: (midi(volume, 100) / 127) * LOUDEST, wave };
  const tune = { ms, notes: [note] };
  guest.listener?.({ kind: "play", cycle: guest.cycles, name: `note ${key}`, tune, loop: false });
  return ms;
}
