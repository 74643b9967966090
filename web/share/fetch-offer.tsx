import "./share.css";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../harness/errors.ts";
import { fetchFile, fileNameAt, type WebFile, webAddress } from "../../harness/program/fetch.ts";
import { Button } from "../ui/button.tsx";

interface FetchOfferProps {
  /** Its address must be one that `webAddress` takes. */
  file: WebFile;
  onFetched(bytes: Uint8Array): void;
  /** Shown once a fetch has failed: another way to get the file. */
  children?: ComponentChildren;
}

/** Says what would be fetched and from where, and fetches it on a click. */
export function FetchOffer({ file, onFetched, children }: FetchOfferProps): JSX.Element {
  const [{ busy, error }, setState] = useState<{ busy?: boolean; error?: string }>({});
  const url = webAddress(file.address);
  /** Somebody who has gone away no longer wants it opened. */
  const wanted = useRef(true);
  useEffect(
    () => () => {
      wanted.current = false;
    },
    [],
  );
  const start = async (): Promise<void> => {
    setState({ busy: true });
    try {
      const bytes = await fetchFile(file);
      if (wanted.current) onFetched(bytes);
    } catch (failure) {
      setState({ error: messageOf(failure) });
    }
  };
  return (
    <div class="fetch-offer rows">
      <p>
        Your browser will fetch <b>{fileNameAt(file.address)}</b> from <b>{url.host}</b>
        {file.sha256 !== undefined && ", check its SHA-256 hash,"} and keep it under Your programs.
      </p>
      <a href={url.href} target="_blank" rel="noreferrer">
        <code>{url.href}</code>
      </a>
      {error && (
        <p class="problem" role="alert">
          {error}
        </p>
      )}
      {error && children}
      <Button
        label={busy ? "Fetching…" : error ? "Try again" : "Fetch and run"}
        class="primary"
        disabled={busy}
        onClick={start}
      />
    </div>
  );
}
