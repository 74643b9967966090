import type { JSX } from "preact";
import { hex, hexDigits } from "../../cores/support/numerals.ts";
import type { Access, Cache } from "../../harness/analysis/cache.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { readNumber } from "../../harness/emulator/expression.ts";

interface ContentsProps {
  cache: Cache;
  emulator: Emulator;
  latest: Access | undefined;
}

const SHOWN_LINES = 16;
const SHOWN_WORDS = 8;

/** The page of lines that the latest access touched. A cache agrees with what the CPU would read, so that is its data. */
export function CacheContents({ cache, emulator, latest }: ContentsProps): JSX.Element {
  const { lines, settings } = cache;
  const { wordUnits, unitBits } = emulator.cpu.architecture;
  const step = Math.min(wordUnits, settings.block);
  const words = Math.min(SHOWN_WORDS, settings.block / step);
  const wanted = latest && cache.split(latest.address);
  const focus = latest && wanted ? Math.max(latest.line, wanted.index * lines.ways) : 0;
  const first = Math.max(0, Math.min(focus - (focus % SHOWN_LINES), lines.blocks.length - SHOWN_LINES));
  const shown = Array.from(lines.blocks.subarray(first, first + SHOWN_LINES));
  const firstOffset = wanted ? wanted.offset - (wanted.offset % (words * step)) : 0;
  const offsets = Array.from({ length: words }, (_, word) => firstOffset + word * step);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <figure class="cache-contents" tabIndex={0} aria-label="Contents of the cache">
      <table>
        <thead>
          <tr>
            <th class="index narrow">Set</th>
            <th class="narrow">Way</th>
            <th class="narrow">Valid</th>
            <th class="narrow">Dirty</th>
            <th class="tag">Tag</th>
            <th class="place">Block at</th>
            {offsets.map((offset) => (
              <th key={offset} class="offset">
                +{offset}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((block, row) => {
            const line = first + row;
            const [set, way] = [Math.floor(line / lines.ways), line % lines.ways];
            const [valid, used, address] = [block >= 0, line === latest?.line, block * settings.block];
            return (
              <tr key={line} class={`${way === 0 ? "first-way" : ""} ${used ? `used ${latest?.outcome}` : ""}`}>
                <td class={set === wanted?.index ? "index picked" : undefined}>{way === 0 || row === 0 ? set : ""}</td>
                <td class="quiet">{way}</td>
                <td class={valid ? undefined : "quiet"}>{Number(valid)}</td>
                <td class={cache.dirty[line] ? undefined : "quiet"}>{cache.dirty[line]}</td>
                <td class={used ? "tag picked" : undefined}>{valid && hex(cache.split(address).tag)}</td>
                <td>{valid && emulator.source.describe(address)}</td>
                {offsets.map((offset) => (
                  <td
                    key={offset}
                    class={
                      used && wanted && wanted.offset - (wanted.offset % step) === offset ? "offset picked" : "quiet"
                    }
                  >
                    {valid && hexDigits(readNumber(emulator, address + offset, step), (step * unitBits) / 4)}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {lines.blocks.length > SHOWN_LINES && (
        <figcaption class="quiet">
          Lines {first} to {first + shown.length - 1} of {lines.blocks.length.toLocaleString("en")}, around the latest
          access
        </figcaption>
      )}
    </figure>
  );
}
