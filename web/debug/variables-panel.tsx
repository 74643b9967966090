import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { plural } from "../../cores/support/numerals.ts";
import { readVariables, type Value } from "../../harness/debug/variables.ts";
import type { ChangeMarker } from "../panels/changes.ts";
import { Button } from "../ui/button.tsx";
import { CodeLink, Panel, type PanelProps, Scroller, useChanges } from "./parts.tsx";

const SHOWN_CALLS = 20;

/** The calls in progress, innermost first, each with its variables, and then the globals. */
export function VariablesPanel(props: PanelProps): JSX.Element {
  const { emulator, version } = props.live;
  const changed = useChanges(props.live);
  // Only a new version is read: in between, a search may have the machine at some other moment.
  const { frames, globals } = useMemo(() => readVariables(emulator.program, emulator.cpu), [version.value]);
  return (
    <Panel area="variables" title="Calls and variables">
      <Scroller>
        {frames.slice(0, SHOWN_CALLS).map(({ name, address, variables }, level) => {
          // Counted from the outermost, a call keeps its path while others come and go.
          const path = `${frames.length - level} ${name}`;
          return (
            <div key={path}>
              <h3>
                <b>{name}</b> <CodeLink {...props} address={address} />
              </h3>
              <Values {...props} values={variables} path={path} changed={changed} />
            </div>
          );
        })}
        {frames.length > SHOWN_CALLS && <p class="quiet">{plural(frames.length - SHOWN_CALLS, "more call")}</p>}
        {globals.length > 0 && <h3 class="quiet">Globals</h3>}
        <Values {...props} values={globals} path="" changed={changed} />
      </Scroller>
    </Panel>
  );
}

interface TreeProps extends PanelProps {
  /** Tells a value from all others, from one move to the next. */
  path: string;
  changed: ChangeMarker;
}

function Values({ values, path, ...rest }: TreeProps & { values: readonly Value[] }): JSX.Element {
  return (
    <ul>
      {values.map((value, index) => {
        const own = `${path}/${index} ${value.name}`;
        return <ValueRow key={own} {...rest} value={value} path={own} />;
      })}
    </ul>
  );
}

function ValueRow({ value, ...rest }: TreeProps & { value: Value }): JSX.Element {
  const { workspace, path, changed } = rest;
  const { name, type, text, address } = value;
  const [open, setOpen] = useState(false);
  const children = useMemo(() => (open ? value.children?.() : undefined), [value, open]);
  const row = (label: JSX.Element): JSX.Element => (
    <>
      {label} <span class="quiet">{type}</span> <span class={changed(path, text)}>{text}</span>
    </>
  );
  if (value.children) {
    return (
      <li>
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary class="dbg-variable">{row(<span>{name}</span>)}</summary>
          {children && <Values {...rest} values={children} />}
        </details>
      </li>
    );
  }
  return (
    <li class="dbg-variable">
      {row(
        address === undefined ? (
          <span>{name}</span>
        ) : (
          <Button
            label={name}
            class="dbg-cell"
            title="Show it in memory"
            onClick={() => workspace.showMemory(address)}
          />
        ),
      )}
    </li>
  );
}
