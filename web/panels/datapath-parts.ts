import type { DatapathStyle } from "../../cores/architecture.ts";
import type { ForwardingPath } from "../../harness/analysis/pipeline.ts";
import type { Moment } from "../../harness/analysis/pipeline-cycle.ts";
import type { Slot } from "../../harness/analysis/pipeline-trace.ts";
import type { PipelineSettings } from "../../harness/analysis/settings.ts";

/** What uses a part in this cycle: an instruction, which lends its colour, or one of the remedies for a hazard. */
export type User = Slot | "forward" | "hazard" | undefined | false;

export interface Wire {
  path: string;
  user: User;
}

export interface Unit {
  shape: "box" | "mux" | "alu";
  box: readonly [x: number, y: number, width: number, height: number];
  /** Its lines are separated by "|". */
  name?: string;
  user: User;
}

export interface Caption {
  at: readonly [x: number, y: number];
  text: string;
  anchor?: "middle" | "end";
  user: User;
}

export interface Drawing {
  wires: Wire[];
  units: Unit[];
  captions: Caption[];
}

export const WIDTH = 1000;
export const HEIGHT = 424;
export const LATCH_WIDTH = 14;
/** The left edges of the four pipeline registers. */
export const LATCHES = [190, 430, 664, 842];

/** The datapath under these settings, with the user of each part in one cycle. `label` spells a register's name. */
export function drawDatapath(
  moment: Moment,
  settings: PipelineSettings,
  label: (name: string) => string,
  { fields, extender = "Extend", targetsFromOwnAddress }: DatapathStyle = {},
): Drawing {
  const { stages, forwards, deciding, waitsFor } = moment;
  const { forwarding, resolve } = settings;
  const drawing: Drawing = { wires: [], units: [], captions: [] };
  const wire = (path: string, user: User): void => void drawing.wires.push({ path, user });
  const unit = (shape: Unit["shape"], box: Unit["box"], user: User, name?: string): void =>
    void drawing.units.push({ shape, box, user, name });
  const caption = (at: Caption["at"], text: string | undefined, user: User, anchor?: Caption["anchor"]): void =>
    void (text && drawing.captions.push({ at, text, user, anchor }));
  const when = (slot: Slot | undefined, test: (slot: Slot) => unknown): Slot | undefined =>
    slot && test(slot) ? slot : undefined;

  const { IF: fetching, ID: decoding, EX: executing, MEM: accessing, WB: writing } = stages;
  const isDirectJump = ({ flow }: Slot): boolean => flow.kind === "jump" && flow.reads[0].length === 0;
  const isControl = ({ flow }: Slot): boolean => flow.kind === "branch" || flow.kind === "jump";
  const forwarded = (stage: string, path: ForwardingPath, port?: number): User =>
    forwards.some(
      (each) => each.stage === stage && each.hazard.path === path && (port ?? each.hazard.port) === each.hazard.port,
    ) && "forward";
  const jumping = deciding.find(({ slot }) => isDirectJump(slot))?.slot;
  const testing = deciding.find(({ slot }) => !isDirectJump(slot))?.slot;
  const redirecting = when(testing, ({ decision }) => Boolean(decision?.guess) !== decision?.taken);
  const stalled = waitsFor.length > 0 && "hazard";

  // IF
  const advancing = !stalled && fetching;
  const guessingTaken =
    when(fetching, ({ flow, decision }) => decision?.guess && !flow.delaySlot) ??
    when(decoding, ({ flow, decision }) => decision?.guess && flow.delaySlot);
  unit("mux", [26, 192, 14, 56], jumping ?? redirecting ?? advancing);
  wire("M40 220H54", jumping ?? redirecting ?? advancing);
  unit("box", [54, 196, 28, 48], stalled || fetching, "PC");
  wire("M82 220H102", fetching);
  unit("box", [102, 182, 76, 76], fetching, "Instruction|memory");
  wire("M178 220H190", advancing);
  wire("M90 220V128H116", fetching);
  unit("alu", [116, 106, 32, 44], fetching, "+4");
  wire(targetsFromOwnAddress ? "M90 220V166H176V128H190" : "M148 128H190", advancing);
  wire("M148 128H164V96H14V206H26", !jumping && !redirecting && !guessingTaken && advancing);
  if (settings.branches.endsWith("-bit")) {
    const consulting = when(fetching, ({ flow }) => flow.kind === "branch");
    wire("M82 220H90V300H102", consulting);
    unit("box", [102, 286, 76, 28], consulting, "Predictor");
    wire("M140 314V334H33V248", !jumping && !redirecting && !stalled && guessingTaken);
  }

  // ID
  const reading = [0, 1].map((port) => when(decoding, ({ flow }) => flow.reads[port].length));
  const extending = when(decoding, (slot) => slot.flow.immediate || (targetsFromOwnAddress && isControl(slot)));
  const comparesHere = (slot: Slot): boolean => resolve === "id" && isControl(slot);
  const onward = (slot: Slot | undefined): User => !stalled && when(slot, (each) => !comparesHere(each));
  wire("M204 220H220V194H256", reading[0]);
  wire("M204 220H256", reading[1]);
  wire("M204 220H220V316H262", extending);
  wire("M204 220H220V60H4V234H26", jumping);
  caption([226, 76], "jump", jumping);
  const written = when(writing, ({ flow }) => flow.writes.length);
  unit("box", [256, 174, 80, 108], reading[0] ?? reading[1] ?? written, "Registers");
  wire("M336 190H430", onward(reading[0]));
  wire("M336 250H430", onward(reading[1]));
  for (const [port, y] of [185, 245].entries())
    caption([341, y], reading[port] && label(reading[port].flow.reads[port][0]), reading[port]);
  unit("box", [262, 300, 68, 32], extending, extender);
  wire("M330 316H430", onward(when(extending, (slot) => !isDirectJump(slot))));
  caption([224, 189], fields?.[0], reading[0]);
  caption([224, 215], fields?.[1], reading[1]);
  caption([239, 261], fields?.[2], written);
  caption([224, 311], fields?.[3], extending);
  unit("box", [262, 356, 96, 28], stalled, "Hazard unit");
  wire("M262 370H68V244", stalled);
  wire("M262 370H197V350", stalled);
  wire("M358 370H437V350", stalled);
  caption([76, 364], "hold", stalled);
  caption([368, 364], "bubble", stalled);

  // The unit that works out a branch's target and decides it, in whichever stage that is
  const left = { id: 356, ex: 556, mem: 736 }[resolve];
  const carrying = (slot: Slot | undefined): User => when(slot, (each) => isControl(each) && !isDirectJump(each));
  unit("box", [left, 108, 64, 40], testing, "Branch|unit");
  wire(`M${left + 16} 108V60H4V234H26`, redirecting);
  wire(`M204 128H${resolve === "id" ? left : 430}`, !stalled && carrying(decoding));
  if (resolve !== "id") wire(`M444 128H${resolve === "ex" ? left : 664}`, carrying(executing));
  if (targetsFromOwnAddress) {
    caption([226, 123], "PC", !stalled && carrying(decoding));
    if (resolve === "id") wire("M330 316H414V148", testing);
    else wire(`M444 316H452V140H${resolve === "ex" ? left : 664}`, carrying(executing));
  }
  if (resolve === "id") {
    wire("M336 190H380V148", testing && reading[0]);
    wire("M336 250H402V148", testing && reading[1]);
    if (forwarding) wire("M678 240H694V70H406V108", forwarded("ID", "EX/MEM"));
  } else if (resolve === "ex") wire("M630 240H644V164H604V148", testing);
  else {
    wire("M678 128H736", testing);
    wire("M678 240H694V166H768V148", testing);
  }

  // EX
  const working = when(executing, (slot) => slot.flow.kind !== "none" && !comparesHere(slot) && !isDirectJump(slot));
  const operand = [0, 1].map((port) => when(working, ({ flow }) => flow.reads[port].length));
  const constant = when(working, ({ flow }) => flow.immediate);
  const second = when(operand[1], ({ flow }) => !flow.immediate);
  const stored = when(working, ({ flow }) => flow.kind === "store");
  for (const [port, y] of (forwarding ? [190, 250] : []).entries()) {
    const [near, far] = [forwarded("EX", "EX/MEM", port), forwarded("EX", "MEM/WB", port)];
    wire(`M444 ${y}H490`, !near && !far && operand[port]);
    wire(`M918 216H944V394H460V${y + 14}H490`, far);
    wire(`M678 240H694V370H474V${y + 28}H490`, near);
    unit("mux", [490, y - 10, 14, 48], near || far || operand[port]);
  }
  if (forwarding) {
    caption([584, 365], "forward from EX/MEM", forwarded("EX", "EX/MEM"), "middle");
    caption([820, 389], "forward from MEM/WB", forwarded("EX", "MEM/WB"), "middle");
  }
  const [firstFrom, secondFrom] = forwarding ? ["M504 204", "M504 264"] : ["M444 190H490V204", "M444 250H490V264"];
  wire(`${firstFrom}H580`, operand[0]);
  wire(`${secondFrom}H544`, second);
  wire("M444 316H530V288H544", constant);
  unit("mux", [544, 254, 14, 44], constant ?? second);
  wire("M558 276H580", constant ?? second);
  unit("alu", [580, 184, 50, 112], working, "ALU");
  wire(
    "M630 240H664",
    when(working, (slot) => !isControl(slot) || resolve === "mem"),
  );
  wire(`${secondFrom}H516V334H664`, stored);
  caption([576, 198], valueText(operand[0]?.operands?.[0]), operand[0], "end");
  caption([541, 250], valueText(second?.operands?.[1]), second, "middle");
  caption([658, 329], valueText(stored?.operands?.[1]), stored, "end");

  // MEM
  const loading = when(accessing, ({ flow }) => flow.kind === "load");
  const storing = when(accessing, ({ flow }) => flow.kind === "store");
  const passing = when(accessing, ({ flow }) => flow.writes.length && !loading);
  wire("M678 240H724", loading ?? storing);
  wire("M678 334H708V284H724", storing);
  unit("box", [724, 214, 88, 90], loading ?? storing, "Data|memory");
  wire("M812 240H842", loading);
  wire("M678 240H694V192H842", passing);
  caption([768, 319], valueText((loading ?? storing)?.memoryAddress), loading ?? storing, "middle");
  caption([836, 186], valueText(passing?.result), passing, "end");

  // WB
  const loaded = when(written, ({ flow }) => flow.kind === "load");
  wire("M856 192H904", !loaded && written);
  wire("M856 240H904", loaded);
  unit("mux", [904, 178, 14, 76], written);
  wire("M918 216H962V416H238V266H256", written);
  const result =
    written?.result === undefined ? undefined : `${label(written.flow.writes[0])} = ${valueText(written.result)}`;
  caption([928, 166], result, written, "middle");
  return drawing;
}

function valueText(value: number | undefined): string | undefined {
  if (value === undefined) return undefined;
  return Math.abs(value | 0) < 100_000 ? String(value | 0) : `0x${value.toString(16)}`;
}
