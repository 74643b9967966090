import type { ComponentChildren, JSX } from "preact";
import type { LiveMachine } from "../machine/live-machine.ts";
import type { LiveModels } from "../machine/live-models.ts";
import { CachePanel } from "./cache-panel.tsx";
import { PipelinePanel } from "./pipeline-panel.tsx";

interface ModelProps {
  live: LiveMachine;
  models: LiveModels;
  /** Stands beside the model. */
  children?: ComponentChildren;
}

/** The pipeline or the cache, whichever is being kept. */
export function ModelPanel({ live, models, children }: ModelProps): JSX.Element {
  live.version.value;
  const { emulator, ended } = live;
  const { trace, watcher, cycle, unseen } = models;
  return (
    <>
      {unseen > 0 && (
        <p class="quiet left-out">
          These figures leave out the first {unseen.toLocaleString("en")} instructions of the run.
        </p>
      )}
      {trace && (
        <PipelinePanel
          emulator={emulator}
          trace={trace}
          cycle={cycle}
          ended={ended}
          onChange={(pipeline) => models.show("pipeline", { pipeline })}
        >
          {children}
        </PipelinePanel>
      )}
      {watcher && (
        <CachePanel emulator={emulator} cache={watcher.cache} onChange={(cache) => models.show("cache", { cache })}>
          {children}
        </CachePanel>
      )}
    </>
  );
}
