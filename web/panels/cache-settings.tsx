import type { JSX } from "preact";
import { type CacheSettings, cacheSettings } from "../../harness/analysis/settings.ts";
import { Choice } from "./controls.tsx";

interface SettingsProps {
  settings: CacheSettings;
  /** "bytes" or "words". */
  units: string;
  onChange(settings: CacheSettings): void;
}

function powersOfTwo(from: number, to: number, also: number): (readonly [number, string])[] {
  const values = new Set([also]);
  for (let value = from; value <= to; value *= 2) values.add(value);
  return [...values].sort((a, b) => a - b).map((value) => [value, value.toLocaleString("en")]);
}

const roundDown = (value: number): number => 2 ** Math.floor(Math.log2(value));

export function CacheSettingsBar({ settings, units, onChange }: SettingsProps): JSX.Element {
  const { size, block, ways } = settings;
  const change = (changed: Partial<CacheSettings>): void => onChange({ ...settings, ...changed });
  /** The other two give way, so that every choice makes a cache. */
  const reshape = (changed: Partial<CacheSettings>): void => {
    const wanted = { ...settings, ...changed };
    const fitted = { size: roundDown(Math.min(wanted.size, 65_536)), block: 1, ways: 1 };
    fitted.block = Math.min(wanted.block, fitted.size);
    const staysFull = changed.ways === undefined && ways > 1 && ways === size / block;
    fitted.ways = Math.min(staysFull ? fitted.size : roundDown(wanted.ways), fitted.size / fitted.block);
    onChange(cacheSettings({ ...wanted, ...fitted }));
  };
  const wayChoices = [
    ...powersOfTwo(1, 16, ways).filter(([each]) => each < size / block),
    [size / block, `all ${size / block}`] as const,
  ];
  return (
    <div class="toolbar cache-settings">
      <Choice
        label={`Size, ${units}`}
        value={size}
        choices={powersOfTwo(16, 65_536, size)}
        onChange={(value) => reshape({ size: value })}
      />
      <Choice
        label="Block"
        value={block}
        choices={powersOfTwo(1, Math.min(size, 256), block)}
        onChange={(value) => reshape({ block: value })}
      />
      <Choice label="Ways" value={ways} choices={wayChoices} onChange={(value) => reshape({ ways: value })} />
      <Choice
        label="Replace"
        value={settings.replacement}
        choices={{ lru: "LRU", fifo: "FIFO", random: "Random" }}
        disabled={ways === 1}
        onChange={(replacement) => change({ replacement })}
      />
      <Choice
        label="Write"
        value={settings.write}
        choices={{ back: "Back", through: "Through" }}
        onChange={(write) => change({ write })}
      />
      <Choice
        label="On a write miss"
        value={settings.allocate}
        choices={[
          [true, "Allocate"],
          [false, "Do not allocate"],
        ]}
        onChange={(allocate) => change({ allocate })}
      />
      <Choice
        label="Holds"
        value={settings.holds}
        choices={{ data: "Data", instructions: "Instructions", both: "Both" }}
        onChange={(holds) => change({ holds })}
      />
    </div>
  );
}
