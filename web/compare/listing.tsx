import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Position } from "../../harness/compare/stepper.ts";
import { mayBeC } from "../../harness/program/machines.ts";
import { scrollToRow } from "../ui/layout.ts";
import { MOST_LINES, useHighlighted } from "./highlight.tsx";

/** A program's source, with the next line marked and those that have just run shaded. */
export function Listing({ position: { run, stride, ended } }: { position: Position }): JSX.Element {
  const { program, source, cpu } = run.emulator;
  const here = source.spanAt(cpu.pc);
  const file = here?.file ?? Object.keys(program.sources)[0];
  const text = program.sources[file] ?? "";
  const first = Math.max(text.search(/[^\n]|$/), (here?.line ?? 1) - 1 - (((here?.line ?? 1) - 1) % MOST_LINES));
  const lines = useHighlighted(text, first, mayBeC(file) ? undefined : cpu.architecture);
  const linesAt = (addresses: Iterable<number>): Set<number> =>
    new Set(
      [...addresses].flatMap((address) => {
        const span = source.spanAt(address);
        return span?.file === file ? span.line : [];
      }),
    );
  const [ran, marked] = [linesAt(stride.ran), linesAt(run.marks.keys())];

  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => scrollToRow(box.current, "[aria-current]", 2));

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work from the keyboard
    <section class="compare-listing" ref={box} tabIndex={0} aria-label={`Source of ${run.contender.name}`}>
      {text === "" ? (
        <p class="quiet">This program has no source.</p>
      ) : (
        <pre>
          {lines.map((content, index) => {
            const line = first + index + 1;
            return (
              <div
                key={line}
                class={`${ran.has(line) ? "ran" : ""} ${marked.has(line) ? "marked" : ""}`}
                aria-current={line === here?.line && !ended ? "step" : undefined}
                data-line={line}
              >
                {content}
              </div>
            );
          })}
        </pre>
      )}
    </section>
  );
}
