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

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** An instruction keeps one colour through the datapath and the chart. */
export function hueOf({ id }: { id: number }): string {
  return `hue-${id % 5}`;
}
