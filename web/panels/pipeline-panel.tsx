import "./inside.css";
import type { ComponentChildren, JSX } from "preact";
import { momentAt, remarksOn } from "../../harness/analysis/pipeline-cycle.ts";
import type { PipelineTrace } from "../../harness/analysis/pipeline-trace.ts";
import { type PipelineSettings, PREDICTOR_STATES, RESOLVE_STAGES } from "../../harness/analysis/settings.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { registerNamed } from "../../harness/emulator/names.ts";
import { Choice, Figures } from "./controls.tsx";
import { Datapath } from "./datapath.tsx";
import { PredictorTable } from "./predictor-table.tsx";
import { StageChart } from "./stage-chart.tsx";

interface PipelineProps {
  emulator: Emulator;
  trace: PipelineTrace;
  /** The one that is on show. */
  cycle: number;
  /** No more instructions will be fetched. */
  ended: boolean;
  onChange(settings: PipelineSettings): void;
  /** Stands beside the chart. */
  children: ComponentChildren;
}

const POLICIES = {
  stall: "Stall",
  "not-taken": "Guess not taken",
  "1-bit": "1-bit predictor",
  "2-bit": "2-bit predictor",
};

export function PipelinePanel({ emulator, trace, cycle, ended, onChange, children }: PipelineProps): JSX.Element {
  const { settings, predictor } = trace.pipeline;
  const moment = momentAt(trace, cycle, ended);
  const { figures } = moment;
  const label = (name: string): string => registerNamed(emulator.cpu.architecture, name).label;
  const change = (changed: Partial<PipelineSettings>): void => onChange({ ...settings, ...changed });
  const entries = [...new Set([1, 2, 4, 16, 64, 1024, settings.predictorEntries])].sort((a, b) => a - b);
  return (
    <div class="inside rows">
      <div class="toolbar pipeline-settings">
        <label class="check">
          <input
            type="checkbox"
            checked={settings.forwarding}
            onChange={() => change({ forwarding: !settings.forwarding })}
          />
          Forwarding
        </label>
        <Choice
          label="Branches"
          value={settings.branches}
          choices={POLICIES}
          onChange={(branches) => change({ branches })}
        />
        <Choice
          label="Decided in"
          value={settings.resolve}
          choices={RESOLVE_STAGES.map((stage) => [stage, stage.toUpperCase()] as const)}
          onChange={(resolve) => change({ resolve })}
        />
        <span class="spacer" />
        <Figures
          figures={[
            ["Cycles", figures.cycles],
            ["Finished", figures.instructions],
            ["CPI", figures.instructions > 0 ? figures.cpi.toFixed(2) : "–"],
            ["Stalls", figures.stalls],
            ["Branch penalty", figures.branchPenalty],
            ["Mispredicted", figures.mispredictions],
          ]}
        />
      </div>
      <div class="inside-pair">
        {children}
        <StageChart slots={trace.slots} cycle={cycle} />
      </div>
      <ul class="remarks" aria-label="In this cycle">
        {remarksOn(moment, label).map(({ kind, text }) => (
          <li key={text} class={`swatch ${kind}`}>
            {text}
          </li>
        ))}
      </ul>
      <Datapath moment={moment} settings={settings} label={label} style={emulator.cpu.architecture.datapath} />
      {predictor && (
        <div class="toolbar">
          <Choice
            label="Entries"
            value={settings.predictorEntries}
            choices={entries.map((count) => [count, String(count)] as const)}
            onChange={(predictorEntries) => change({ predictorEntries })}
          />
          <Choice
            label="Starting at"
            value={settings.predictorStart}
            choices={PREDICTOR_STATES.map((state) => [state, state.replaceAll("-", " ")] as const)}
            onChange={(predictorStart) => change({ predictorStart })}
          />
        </div>
      )}
      <PredictorTable trace={trace} cycle={cycle} />
    </div>
  );
}
