import type { JSX } from "preact";
import { CATEGORIES, FIGURES, showClock, showCount } from "../../harness/compare/figures.ts";
import type { Measurement, Report } from "../../harness/compare/measure.ts";
import { ContenderName, tintOf } from "./contender.tsx";

const ROW = 34;
const MOST_ROUTINES = 6;
/** A narrower part of a bar has no room for its number. */
const LABELLED_SHARE = 0.07;
/** A narrower one cannot be seen. */
const SEEN_SHARE = 0.001;

interface Bar {
  name: string;
  value: number;
  text: string;
  /** The contender whose colour it has. */
  index: number;
}

function percent(share: number): string {
  return `${(100 * share).toFixed(2)}%`;
}

function showShare(share: number): string {
  return share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

/** Bars from zero, on a scale that ends at `full`. */
function Bars({ title, bars, full }: { title: string; bars: readonly Bar[]; full: number }): JSX.Element {
  return (
    <svg
      class="compare-bars"
      height={bars.length * ROW}
      role="img"
      aria-label={`${title}: ${bars.map(({ name, text }) => `${name} ${text}`).join(", ")}`}
    >
      {bars.map(({ name, value, text, index }, row) => (
        <svg key={name} y={row * ROW} style={tintOf(index)} aria-hidden="true">
          <svg width="64%" height={ROW} aria-hidden="true">
            <text y="17">{name}</text>
          </svg>
          <text class="value" x="100%" y="17">
            {text}
          </text>
          <rect class="track" y="21" width="100%" height="7" rx="2" />
          {value > 0 && <rect y="21" width={percent(Math.max(0.012, value / full))} height="7" rx="2" />}
        </svg>
      ))}
    </svg>
  );
}

export function Charts({ report }: { report: Report }): JSX.Element {
  const { contenders, moves } = report;
  return (
    <>
      <section class="panel">
        <div class="toolbar">
          <h3>{moves === undefined ? "What it costs" : "What one move costs"}</h3>
          <p class="quiet spacer">
            {moves !== undefined && `The mean of ${showCount(moves)} recorded moves. `}Shorter is cheaper.
          </p>
          <p class="quiet">Compare cycles with care: in MARS, one cycle is one whole instruction.</p>
        </div>
        <div class="compare-figures">
          {FIGURES.map(({ key, title, meaning, show }) => (
            <figure key={key} data-figure={key}>
              <figcaption>
                {title}
                <span class="quiet">{meaning}</span>
              </figcaption>
              <Bars
                title={title}
                bars={contenders.map((each, index) => ({
                  name: each.name,
                  value: each[key],
                  text: show(each[key]),
                  index,
                }))}
                full={Math.max(...contenders.map((each) => each[key]))}
              />
            </figure>
          ))}
        </div>
      </section>
      <div class="compare-pair">
        <Mix contenders={contenders} />
        <section class="panel">
          <h3>Where the time goes</h3>
          <div class="compare-routines">
            {contenders.map((each, index) => (
              <Routines key={each.name} contender={each} index={index} />
            ))}
          </div>
        </section>
      </div>
    </>
  );
}

function Mix({ contenders }: { contenders: readonly Measurement[] }): JSX.Element {
  const used = CATEGORIES.filter((category) =>
    contenders.some(({ mix, instructions }) => (mix[category] ?? 0) > SEEN_SHARE * instructions),
  );
  return (
    <section class="panel compare-mix">
      <h3>Instruction mix</h3>
      {contenders.map(({ name, mix, instructions }, index) => {
        const parts = used.flatMap((category) =>
          mix[category] ? { category, share: mix[category] / instructions } : [],
        );
        const startOf = (part: number): number => parts.slice(0, part).reduce((sum, { share }) => sum + share, 0);
        const texts = parts.map(({ category, share }) => `${category} ${showShare(share)}`);
        return (
          <figure key={name}>
            <figcaption>
              <ContenderName index={index}>{name}</ContenderName>
            </figcaption>
            <svg height="30" role="img" aria-label={texts.join(", ") || "nothing ran"}>
              {parts.map(({ category, share }, part) => (
                <g key={category} style={`--tint: var(--${category})`}>
                  <title>{texts[part]}</title>
                  <rect x={percent(startOf(part))} width={percent(share)} height="30" />
                  {share >= LABELLED_SHARE && (
                    <text x={percent(startOf(part) + share / 2)} y="19">
                      {showShare(share)}
                    </text>
                  )}
                </g>
              ))}
            </svg>
          </figure>
        );
      })}
      <ul>
        {used.map((category) => (
          <li key={category} class="swatch" style={`--tint: var(--${category})`}>
            {category}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Routines({ contender, index }: { contender: Measurement; index: number }): JSX.Element {
  const { name, routines, clockHz } = contender;
  const sum = (some: typeof routines): number => some.reduce((total, { cycles }) => total + cycles, 0);
  const shown =
    routines.length <= MOST_ROUTINES
      ? routines
      : [...routines.slice(0, MOST_ROUTINES - 1), { name: "the rest", cycles: sum(routines.slice(MOST_ROUTINES - 1)) }];
  const full = sum(routines);
  return (
    <figure>
      <figcaption>
        <ContenderName index={index}>{name}</ContenderName>
        <span class="quiet">{showClock(clockHz)}</span>
      </figcaption>
      <Bars
        title="Share of the cycles"
        bars={shown.map(({ name, cycles }) => ({ name, value: cycles, text: showShare(cycles / full), index }))}
        full={full}
      />
    </figure>
  );
}
