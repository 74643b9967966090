import "./cache.css";
import "./inside.css";
import type { ComponentChildren, JSX } from "preact";
import { binaryDigits, hex } from "../../cores/support/numerals.ts";
import { type Access, type Cache, KEPT_ACCESSES, type Outcome } from "../../harness/analysis/cache.ts";
import type { CacheSettings } from "../../harness/analysis/settings.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { CacheContents } from "./cache-contents.tsx";
import { CacheSettingsBar } from "./cache-settings.tsx";
import { Figures } from "./controls.tsx";

interface CacheProps {
  emulator: Emulator;
  cache: Cache;
  onChange(settings: CacheSettings): void;
  /** Stands beside the address. */
  children: ComponentChildren;
}

const REASONS: Readonly<Record<Outcome, string>> = {
  hit: "Hit: the set has this tag.",
  cold: "Cold miss: this block has never been in the cache.",
  capacity: "Capacity miss: even a fully associative LRU cache of this size would have lost the block.",
  conflict: "Conflict miss: a fully associative LRU cache of this size would still have the block.",
};
const VERBS = { read: "Read", write: "Write", fetch: "Fetch" };
const STRIP_COLUMNS = 64;

export function CachePanel({ emulator, cache, onChange, children }: CacheProps): JSX.Element {
  const { figures } = cache;
  const recent = cache.recent();
  const latest = recent.at(-1);
  const units = emulator.cpu.architecture.unitBits === 8 ? "bytes" : "words";
  return (
    <div class="inside rows">
      <CacheSettingsBar settings={cache.settings} units={units} onChange={onChange} />
      <div class="inside-pair">
        {children}
        <div class="cache-now">
          <AddressSplit cache={cache} emulator={emulator} access={latest} />
          <Figures
            figures={[
              ["Hit rate", figures.accesses > 0 ? `${(100 * figures.hitRate).toFixed(1)}%` : "–"],
              ["Accesses", figures.accesses],
              ["Evictions", figures.evictions],
              ["Memory writes", figures.writeBacks + figures.writeThroughs],
              ["Hits", figures.hits, "hit"],
              ["Misses", figures.accesses - figures.hits],
              ["Cold", figures.cold, "cold"],
              ["Capacity", figures.capacity, "capacity"],
              ["Conflict", figures.conflict, "conflict"],
            ]}
          />
        </div>
      </div>
      <AccessStrip recent={recent} total={figures.accesses} />
      <CacheContents cache={cache} emulator={emulator} latest={latest} />
    </div>
  );
}

function AddressSplit({ cache, emulator, access }: { cache: Cache; emulator: Emulator; access?: Access }): JSX.Element {
  const { addressBits } = emulator.cpu.architecture;
  const widths = cache.layout(addressBits);
  const values = access && cache.split(access.address);
  const name = (address: number): string => emulator.source.describe(address);
  const evicted =
    access && access.evicted >= 0
      ? ` It evicts ${name(access.evicted * cache.settings.block)}${access.wroteBack ? ", which is written back" : ""}.`
      : "";
  return (
    <figure class="address-split">
      <figcaption>
        {access ? (
          <>
            {VERBS[access.kind]} at <code>{hex(access.address, addressBits / 4)}</code>{" "}
            {!name(access.address).startsWith("0x") && <code class="quiet">{name(access.address)}</code>}
          </>
        ) : (
          "No access yet"
        )}
      </figcaption>
      <div class="parts">
        {(["tag", "index", "offset"] as const)
          .filter((part) => widths[part] > 0)
          .map((part) => (
            <div key={part} class={part} style={{ flexGrow: widths[part] }}>
              <code>{values ? binaryDigits(values[part], widths[part]) : "·".repeat(widths[part])}</code>
              <span>
                {part} {values && (part === "tag" ? hex(values.tag) : values[part])}
              </span>
            </div>
          ))}
      </div>
      <p class={access && `swatch ${access.outcome}`}>{access && REASONS[access.outcome] + evicted}</p>
    </figure>
  );
}

/** A square for each of the latest accesses, in reading order. It scrolls by whole rows, so that patterns keep their place. */
function AccessStrip({ recent, total }: { recent: readonly Access[]; total: number }): JSX.Element {
  const start = Math.max(0, Math.ceil(total / STRIP_COLUMNS) * STRIP_COLUMNS - KEPT_ACCESSES);
  const shown = recent.slice(recent.length - (total - start));
  return (
    <figure class="access-strip">
      <figcaption class="quiet">Each access in turn</figcaption>
      <svg
        viewBox={`0 0 ${STRIP_COLUMNS * 10} ${(KEPT_ACCESSES / STRIP_COLUMNS) * 10}`}
        role="img"
        aria-label="The outcomes of the latest accesses"
      >
        {Array.from({ length: KEPT_ACCESSES }, (_, at) => (
          <rect
            key={at}
            class={shown[at]?.outcome}
            x={(at % STRIP_COLUMNS) * 10 + 1}
            y={Math.floor(at / STRIP_COLUMNS) * 10 + 1}
            width="8"
            height="8"
            rx={shown[at]?.outcome === "hit" ? 4 : 1}
          />
        ))}
      </svg>
    </figure>
  );
}
