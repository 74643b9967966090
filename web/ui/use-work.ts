import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../harness/errors.ts";

interface Work<Value> {
  value?: Value;
  error?: string;
}

/** Does long work without freezing the page. It starts again when `key` changes, and ends when it is not wanted. */
export function useWork<Value>(work: (signal: AbortSignal) => Promise<Value>, key: unknown): Work<Value> {
  const [done, setDone] = useState<Work<Value>>({});
  useEffect(() => {
    const wanted = new AbortController();
    const finish = (outcome: Work<Value>): void => void (wanted.signal.aborted || setDone(outcome));
    work(wanted.signal).then(
      (value) => finish({ value }),
      (error) => finish({ error: messageOf(error) }),
    );
    return () => wanted.abort();
  }, [key]);
  return done;
}
