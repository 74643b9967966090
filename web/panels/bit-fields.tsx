import "./readouts.css";
import type { JSX } from "preact";
import type { BitField } from "../../cores/architecture.ts";

interface Props {
  fields: readonly BitField[];
  /** A meaning with more characters than this is left to the field's tooltip. */
  longestMeaning?: number;
}

/** An instruction's bits, with a colour for each field. */
export function BitFields({ fields, longestMeaning = Number.POSITIVE_INFINITY }: Props): JSX.Element {
  return (
    <ul class="bit-fields">
      {fields.map(({ name, bits, meaning }, index) => (
        <li key={index} title={`${name}: ${meaning}`}>
          <code>{bits}</code>
          <span>
            <b>{name}</b> {meaning.length <= longestMeaning && meaning}
          </span>
        </li>
      ))}
    </ul>
  );
}
