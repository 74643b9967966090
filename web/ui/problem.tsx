import type { JSX } from "preact";

/** Why something cannot be done, with the lines of the message as they are. Without a message it shows nothing. */
export function Problem({ message }: { message: string | undefined }): JSX.Element | null {
  if (message === undefined) return null;
  return (
    <pre class="problem" role="alert">
      {message}
    </pre>
  );
}
