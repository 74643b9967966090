import type { Note, Tune } from "../../events.ts";
import { midiHz } from "../../mars/services/midi.ts";

/** In the order of syscall 102's sound numbers. */
export const SOUND_NAMES = ["music", "key", "row", "loss"] as const;

interface Voice {
  wave: Note["wave"];
  volume: number;
  /** How much of its length a note sounds for. */
  sustain: number;
  /** A word a step: a pitch such as "F#4", "-" to hold the note before, or "." to rest. Bar lines are for the eye. */
  steps: string;
}

/** Sixteen bars in D minor: a tune, its answer, and a brighter middle that leads back to the start. */
const MELODY = `
  A4 -  D5 E5 F5 -  E5 D5 | F5 -  -  D5 A#4 - .  D5 | C5 -  F5 G5 A5 -  G5 F5 | G5 -  -  E5 C5 -  .  .  |
  A4 -  D5 E5 F5 -  G5 A5 | A#5 - A5 G5 F5 -  D5 -  | G5 -  F5 E5 D5 -  E5 F5 | E5 -  -  -  C#5 - .  .  |
  D5 F5 A#5 - -  A5 F5 -  | E5 G5 C6 -  -  A#5 G5 - | A5 -  G5 E5 C5 -  E5 G5 | F5 -  -  E5 D5 -  .  .  |
  A#4 D5 G5 - -  F5 D5 -  | A4 D5 F5 -  -  E5 D5 -  | E5 -  G5 F5 E5 -  C#5 - | D5 -  -  -  -  -  .  .  `;
const HARMONY = "Dm Bb F C Dm Bb Gm A Bb C Am Dm Gm Dm A Dm";
/** The bass's root and fifth, then two notes for the off-beats. */
const CHORDS: Readonly<Record<string, string>> = {
  Dm: "D3 A2 F4 A4",
  Bb: "A#2 F3 D4 F4",
  F: "F3 C3 F4 A4",
  C: "C3 G2 E4 G4",
  Gm: "G2 D3 D4 G4",
  A: "A2 E3 C#4 E4",
  Am: "A2 E3 C4 E4",
};

export function tetrisTune(name: (typeof SOUND_NAMES)[number]): Tune {
  switch (name) {
    case "music":
      return music();
    case "key":
      return arrange(18, [{ wave: "triangle", volume: 0.25, sustain: 1, steps: "A5 D6" }]);
    case "row":
      return arrange(50, [
        { wave: "square", volume: 0.16, sustain: 0.9, steps: "F5 A5 C6 F6 A6 - -" },
        { wave: "triangle", volume: 0.3, sustain: 1, steps: "F4 - C5 - F5 - -" },
      ]);
    case "loss":
      return arrange(160, [
        { wave: "square", volume: 0.14, sustain: 0.9, steps: "A4 G4 F4 E4 - C#4 - D4 - - -" },
        { wave: "triangle", volume: 0.35, sustain: 0.95, steps: "A#2 - - A2 - - - D2 - - -" },
      ]);
  }
}

function music(): Tune {
  const chords = HARMONY.split(" ").map((chord) => CHORDS[chord].split(" "));
  const bass = chords.map(([root, fifth]) => `${root} - . ${root} ${fifth} - ${root} .`).join(" ");
  const offBeats = chords.map(([, , low, high]) => `. ${low} . ${high} . ${low} . ${high}`).join(" ");
  return arrange(220, [
    { wave: "triangle", volume: 0.24, sustain: 0.9, steps: MELODY },
    { wave: "square", volume: 0.035, sustain: 0.5, steps: offBeats },
    { wave: "triangle", volume: 0.22, sustain: 0.8, steps: bass },
  ]);
}

function arrange(stepMs: number, voices: readonly Voice[]): Tune {
  const notes: Note[] = [];
  let length = 0;
  for (const { wave, volume, sustain, steps } of voices) {
    const words = steps.trim().split(/[\s|]+/);
    length = Math.max(length, words.length);
    words.forEach((word, step) => {
      if (word === "-" || word === ".") return;
      let held = 1;
      while (words[step + held] === "-") held++;
      notes.push({ atMs: step * stepMs, ms: held * stepMs * sustain, hz: pitchHz(word), volume, wave });
    });
  }
  return { ms: length * stepMs, notes: notes.sort((a, b) => a.atMs - b.atMs) };
}

function pitchHz(pitch: string): number {
  const semitone = "C D EF G A B".indexOf(pitch[0]) + (pitch[1] === "#" ? 1 : 0);
  return midiHz(12 * (Number(pitch.at(-1)) + 1) + semitone);
}
