import { useRef } from "preact/hooks";

/** Takes a value on show, and gives its class if it is not what was shown under that key before the last move. */
export type ChangeMarker = (key: string | number, value: unknown) => "changed" | undefined;

/** `version` moves when the machine does. To start with nothing marked, give the component a new `key`. */
export function useChangeMarker(version: number): ChangeMarker {
  const seen = useRef({ version, before: new Map<unknown, unknown>(), now: new Map<unknown, unknown>() });
  if (seen.current.version !== version) seen.current = { version, before: seen.current.now, now: new Map() };
  const { before, now } = seen.current;
  return (key, value) => {
    now.set(key, value);
    return before.has(key) && before.get(key) !== value ? "changed" : undefined;
  };
}
