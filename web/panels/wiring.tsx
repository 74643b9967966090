import "./wiring.css";
import type { JSX } from "preact";
import type { MachineDescription, Wiring } from "../../cores/machine.ts";

const CAPS: Readonly<Record<string, string>> = { left: "←", up: "↑", down: "↓", right: "→" };

/** A chip, a wire to each of its parts with the pins written on it, and the keys that work the part. */
export function WiringPicture({
  wiring,
  description,
}: {
  wiring: Wiring;
  description: MachineDescription;
}): JSX.Element {
  const { chip, parts } = wiring;
  if (parts.length === 0) return <p class="quiet">The program has not used any pins of the {chip} yet.</p>;
  const aliases = Object.entries(description.keyAliases ?? {});
  // A key that a PC lacks is shown with the PC's key for it.
  const capOf = (key: string): string => {
    const alias = key.length > 1 && aliases.find(([, meant]) => meant === key)?.[0];
    return CAPS[key] ?? (alias ? `${key} (${alias})` : key.toUpperCase());
  };
  return (
    <div class="wiring">
      <b class="wiring-chip">{chip}</b>
      <ul>
        {parts.map(({ name, pins, keys, active, guess }) => (
          <li key={`${name} ${pins}`} title={guess && `Worked out from the program: ${guess}`}>
            <span class={guess ? "wiring-wire guessed" : "wiring-wire"}>{pins.join(", ")}</span>
            <span class={active ? "wiring-part active" : "wiring-part"}>
              {name}
              {keys.map((key) => (
                <kbd key={key}>{capOf(key)}</kbd>
              ))}
            </span>
          </li>
        ))}
      </ul>
      {parts.some(({ guess }) => guess) && <p class="quiet">Dashed wires were worked out from the program.</p>}
    </div>
  );
}
