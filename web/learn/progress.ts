import { baseName } from "../../cores/support/files.ts";
import { freeName, textIn } from "../../harness/edits/draft.ts";
import type { AnswerValue } from "../../harness/lessons/blocks.ts";
import type { Lesson, MachineBlock, Prediction } from "../../harness/lessons/lesson.ts";
import { mainContent } from "../../harness/program/job.ts";
import { shelves } from "../storage.ts";

/** What a student has done in one lesson. Making it sets aside the work on exercises that have since been changed. */
export class Progress {
  private readonly name: string;
  /** The name of each exercise in storage. */
  private readonly keys = new Map<MachineBlock, string>();

  constructor(name: string, { parts, host }: Lesson) {
    this.name = name;
    // A lesson with no known editions was stored before they were, and its work is taken to be for this one.
    const seenBefore = shelves.editions.names().some((key) => key.startsWith(`${name}/`));
    for (const { machine } of parts) {
      if (!machine?.exercise) continue;
      const { path, job } = machine.spec;
      const key = freeName(`${name}/${baseName(path)}`, (each) => [...this.keys.values()].includes(each));
      this.keys.set(machine, key);
      const [before, edition] = [shelves.editions.read(key), digest([host.read(path), mainContent(job)].map(textIn))];
      if (before === edition) continue;
      if (seenBefore) this.setAside(key, before);
      shelves.editions.write(key, edition);
    }
  }

  /** Where the student's code is kept. Undefined for a machine that is no exercise. */
  keyOf(machine: MachineBlock): string | undefined {
    return this.keys.get(machine);
  }

  /** What the student wrote for earlier editions of an exercise. */
  earlierCode(machine: MachineBlock): string[] {
    const names = shelves.answers.names().filter((each) => each.startsWith(`${this.keyOf(machine)}#`));
    return names.flatMap((each) => shelves.answers.read(each) ?? []);
  }

  /** The lesson is solved once all its exercises are. */
  solve(machine: MachineBlock): void {
    shelves.solved.write(this.keyOf(machine) ?? "", "true");
    if ([...this.keys.values()].every((key) => shelves.solved.read(key))) shelves.passed.write(this.name, "true");
  }

  choiceIn(prediction: Prediction): AnswerValue | undefined {
    const kept = shelves.predictions.read(this.predictionKey(prediction));
    return prediction.choices.find(({ value }) => String(value) === kept)?.value;
  }

  choose(prediction: Prediction, value: AnswerValue): void {
    shelves.predictions.write(this.predictionKey(prediction), String(value));
  }

  private predictionKey({ question, choices, answer }: Prediction): string {
    return `${this.name}/${digest([question, choices, answer])}`;
  }

  private setAside(key: string, edition: string | undefined): void {
    const code = shelves.answers.read(key);
    if (code !== undefined) {
      const taken = shelves.answers.names();
      const aside = `${key}#${freeName(edition ?? "", (each) => taken.includes(`${key}#${each}`))}`;
      shelves.answers.write(aside, code);
      // If the browser has no room for the copy, the code stays where it is.
      if (!shelves.answers.refusal(aside)) shelves.answers.write(key, undefined);
    }
    shelves.solved.write(key, undefined);
    shelves.passed.write(this.name, undefined);
  }
}

/** The FNV-1a hash of the JSON. It is part of stored names, so it must not change. */
function digest(value: unknown): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16);
}
