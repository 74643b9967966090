import type { JSX } from "preact";
import { ModelPanel } from "../panels/model-panel.tsx";
import { entries } from "../programs/bench.ts";
import { linkTo } from "../shell/route.ts";
import { IconButton } from "../ui/button.tsx";
import { InstrumentTabs } from "./memory-panel.tsx";
import { Panel, type PanelProps, Scroller } from "./parts.tsx";

/** The pipeline or the cache. It takes the place of the memory, the calls and the stack while it is asked for. */
export function InsidePanel({ workspace, live }: PanelProps): JSX.Element {
  const { instruments } = workspace;
  const { id } = workspace.entry.value;
  const model = instruments.chosen.value;
  const hasPipeline = live.emulator.cpu.architecture.dataflow !== undefined;
  return (
    <Panel
      area="inside"
      title="Inside the processor"
      heading={<InstrumentTabs instruments={instruments} offered={hasPipeline ? ["pipeline", "cache"] : ["cache"]} />}
      tools={
        <>
          {entries.value.some((each) => each.id === id) && (
            <a class="dbg-link" href={linkTo("learn", { page: "workbench", entry: id, model })}>
              Open on the workbench
            </a>
          )}
          <IconButton shape="close" label="Back to the memory" onClick={() => instruments.choose("memory")} />
        </>
      }
    >
      <Scroller>
        <ModelPanel live={live} models={instruments.models} />
      </Scroller>
    </Panel>
  );
}
