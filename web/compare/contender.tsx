import type { ComponentChildren, JSX } from "preact";

/** Each contender keeps its colour throughout the view. */
export function tintOf(index: number): string {
  return `--tint: var(--contender-${index})`;
}

export function ContenderName({ index, children }: { index: number; children: ComponentChildren }): JSX.Element {
  return (
    <strong class="compare-name swatch" style={tintOf(index)}>
      {children}
    </strong>
  );
}
