import { listOf } from "../../cores/support/suggest.ts";
import type { PipelineFigures } from "./pipeline.ts";
import type { Hazard, PipelineTrace, Slot } from "./pipeline-trace.ts";

export const STAGES = ["IF", "ID", "EX", "MEM", "WB"] as const;
export type Stage = (typeof STAGES)[number];

/** The whole pipeline during one cycle. */
export interface Moment {
  cycle: number;
  /** A stage that is missing is empty. */
  stages: Partial<Record<Stage, Slot>>;
  /** The empty stages that have work on both sides in time: not those of filling and draining. */
  bubbles: Stage[];
  /** What the instruction in ID is held for. */
  waitsFor: Hazard[];
  forwards: { stage: Stage; slot: Slot; hazard: Hazard }[];
  /** The branch or jump that is settled now. */
  deciding: { stage: Stage; slot: Slot }[];
  /** Of what has happened up to this cycle. `instructions` are those that have reached WB. */
  figures: PipelineFigures;
}

/** Where an instruction is in a cycle, and whether it must stay there for the next. */
export function placeOf(slot: Slot, cycle: number): { stage: Stage; held: boolean } | undefined {
  const { fetch, decode, execute, flushed } = slot;
  if (cycle < fetch || cycle > (flushed ?? execute + 2)) return undefined;
  if (cycle < decode) return { stage: "IF", held: cycle < decode - 1 };
  if (cycle < execute) return { stage: "ID", held: cycle < execute - 1 };
  return { stage: STAGES[2 + cycle - execute], held: false };
}

export function momentAt({ slots }: PipelineTrace, cycle: number, ended: boolean): Moment {
  const present = slots.flatMap((slot) => {
    const place = placeOf(slot, cycle);
    return place ? [{ slot, ...place }] : [];
  });
  const stages = Object.fromEntries(present.map(({ stage, slot }) => [stage, slot]));
  const held = present.find(({ stage, held }) => stage === "ID" && held)?.slot;
  const last = ended ? slots.findLast(({ flushed }) => !flushed) : undefined;
  const draining = (index: number): boolean =>
    last !== undefined && cycle >= (index === 0 ? last.decode : last.execute + index - 1);
  return {
    cycle,
    stages,
    bubbles: STAGES.filter((stage, index) => !stages[stage] && cycle > index && !draining(index)),
    waitsFor: held?.hazards.filter(({ stalls }) => cycle < held.decode + stalls) ?? [],
    forwards: present.flatMap(({ stage, slot }) =>
      slot.hazards.filter((hazard) => hazard.path && hazard.cycle === cycle).map((hazard) => ({ stage, slot, hazard })),
    ),
    deciding: present.filter(({ slot }) => slot.decision?.cycle === cycle),
    figures: figuresAt(slots, cycle, held),
  };
}

function figuresAt(slots: readonly Slot[], cycle: number, held: Slot | undefined): PipelineFigures {
  const upTo = (reached: (slot: Slot) => boolean, name: keyof PipelineFigures): number =>
    slots.findLast((slot) => slot.figures && reached(slot))?.figures?.[name] ?? 0;
  const decided = ({ decision, execute }: Slot): boolean => (decision?.cycle ?? execute + 1) <= cycle;
  const instructions = upTo(({ execute }) => execute + 2 <= cycle, "instructions");
  return {
    instructions,
    cycles: cycle,
    cpi: instructions > 0 ? cycle / instructions : 0,
    stalls: upTo(({ execute }) => execute - 1 <= cycle, "stalls") + (held ? cycle - held.decode + 1 : 0),
    branchPenalty: upTo(({ fetch }) => fetch <= cycle, "branchPenalty"),
    forwards: upTo(({ execute }) => execute <= cycle, "forwards"),
    branchesRun: upTo(decided, "branchesRun"),
    branchesTaken: upTo(decided, "branchesTaken"),
    mispredictions: upTo(decided, "mispredictions"),
  };
}

export interface Remark {
  kind: "stall" | "forward" | "flush" | "branch" | "work";
  text: string;
}

/** What is worth noticing in a cycle, in words. `label` spells a register's name as source does. */
export function remarksOn(moment: Moment, label: (register: string) => string): Remark[] {
  const { stages, waitsFor, forwards, deciding, cycle } = moment;
  const inFlight = Object.values(stages);
  const mnemonic = (slot: Slot | undefined): string => slot?.text.split(" ")[0] ?? "";
  const producer = ({ from }: Hazard): string => mnemonic(inFlight.find(({ id }) => id === from));
  const remarks: Remark[] = [];
  for (const hazard of waitsFor) {
    const lack = hazard.path ? "has not produced" : "has not written back";
    const text = `${mnemonic(stages.ID)} waits in ID: ${producer(hazard)} ${lack} ${label(hazard.register)} yet.`;
    remarks.push({ kind: "stall", text });
  }
  for (const { stage, slot, hazard } of forwards) {
    const text = `${label(hazard.register)} goes from ${producer(hazard)} in ${hazard.path} to ${mnemonic(slot)} in ${stage}.`;
    remarks.push({ kind: "forward", text });
  }
  for (const { slot } of deciding) {
    const lost = inFlight.filter(({ flushed }) => flushed === cycle).map(mnemonic);
    const outcome = slot.flow.kind === "jump" ? "jumps" : slot.decision?.taken ? "is taken" : "is not taken";
    const guessed = slot.decision?.guess === slot.decision?.taken ? ", as guessed" : "";
    remarks.push(
      lost.length > 0
        ? {
            kind: "flush",
            text: `${mnemonic(slot)} ${outcome}, which flushes ${listOf(lost, "and")}.`,
          }
        : { kind: "branch", text: `${mnemonic(slot)} ${outcome}${guessed}.` },
    );
  }
  if (stages.EX?.explanation) remarks.push({ kind: "work", text: `${stages.EX.text}: ${stages.EX.explanation}` });
  return remarks.filter(({ text }, index) => remarks.findIndex((other) => other.text === text) === index);
}
