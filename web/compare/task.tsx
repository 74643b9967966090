import type { JSX } from "preact";
import type { Contender } from "../../harness/compare/comparison.ts";
import type { Expectations } from "../../harness/spec/expectations.ts";

const LONGEST = 400;

/** The input and the result that is wanted, in a line. */
export function Task({ contender: { setup, result } }: { contender: Contender }): JSX.Element | null {
  const parts = [
    { title: "Given", facts: factsOf(setup[0]?.action.set) },
    { title: "it must give", facts: factsOf(result?.action.expect) },
  ].filter(({ facts }) => facts.length > 0);
  if (parts.length === 0) return null;
  return (
    <p class="compare-task">
      {parts.flatMap(({ title, facts }) => [
        <span key={title} class="quiet">
          {title}
        </span>,
        ...facts.map((fact) => (
          <code key={`${title} ${fact}`} class="clipped" title={fact}>
            {fact}
          </code>
        )),
      ])}
    </p>
  );
}

function factsOf({ memory, registers, ...others }: Expectations = {}): string[] {
  return Object.entries({ ...memory, ...registers, ...others }).map(([name, value]) =>
    `${name} = ${show(value)}`.slice(0, LONGEST),
  );
}

/** `{ half: [1, 2], count: 3 }` is "1 2, 3 times". */
function show(value: unknown): string {
  if (Array.isArray(value)) return value.map(show).join(" ");
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const { byte, half, word, string, count } = value as Record<string, unknown>;
  const plain = byte ?? half ?? word ?? string;
  return plain === undefined ? JSON.stringify(value) : `${show(plain)}${count === undefined ? "" : `, ${count} times`}`;
}
