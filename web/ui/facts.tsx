import type { ComponentChild, JSX } from "preact";

export type Fact = readonly [name: ComponentChild, value: ComponentChild, ofValue?: { class?: string; title?: string }];

/** Names with their values. */
export function Facts({ facts, ...rest }: { facts: readonly Fact[]; class?: string }): JSX.Element {
  return (
    <dl {...rest}>
      {facts.map(([name, value, ofValue], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd {...ofValue}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
