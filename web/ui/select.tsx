import type { JSX } from "preact";

export type Plain = string | number | boolean;

export interface SelectProps<Value extends Plain> {
  /** For screen readers. It is left out where a label element names the list. */
  label?: string;
  value: Value;
  /** Each value with its text. Where the values are words, an object is shorter to write. */
  choices: readonly (readonly [Value, string])[] | Readonly<Record<Value & string, string>>;
  onChange(value: NoInfer<Value>, list: HTMLSelectElement): void;
  class?: string;
  title?: string;
  disabled?: boolean;
}

/** A drop-down list. It gives back the value that was chosen, with its own type. */
export function Select<Value extends Plain>({
  label,
  value,
  choices,
  onChange,
  ...rest
}: SelectProps<Value>): JSX.Element {
  const pairs = (Array.isArray(choices) ? choices : Object.entries(choices)) as [Value, string][];
  return (
    <select
      aria-label={label}
      value={String(value)}
      onChange={({ currentTarget: list }) => onChange(pairs[list.selectedIndex][0], list)}
      {...rest}
    >
      {pairs.map(([each, text]) => (
        <option key={each} value={String(each)}>
          {text}
        </option>
      ))}
    </select>
  );
}
