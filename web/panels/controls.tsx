import "./controls.css";
import type { JSX } from "preact";
import { type Plain, Select, type SelectProps } from "../ui/select.tsx";

/** A list with its label beside it. */
export function Choice<Value extends Plain>(props: SelectProps<Value>): JSX.Element {
  return (
    <label class="inside-choice">
      <span class="quiet">{props.label}</span>
      <Select {...props} />
    </label>
  );
}

export type Figure = readonly [name: string, value: number | string, kind?: string];

/** A `kind` gives the figure the swatch of that class. */
export function Figures({ figures }: { figures: readonly Figure[] }): JSX.Element {
  return (
    <dl class="inside-figures">
      {figures.map(([name, value, kind]) => (
        <div key={name}>
          <dt class={kind && `swatch ${kind}`}>{name}</dt>
          <dd>{typeof value === "number" ? value.toLocaleString("en") : value}</dd>
        </div>
      ))}
    </dl>
  );
}
