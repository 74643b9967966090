import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../../harness/errors.ts";
import { checksum } from "../../harness/formats/link.ts";
import { fileNameAt, type WebFile } from "../../harness/program/fetch.ts";
import { openFiles } from "../programs/given-files.ts";
import { linkTo, route } from "../shell/route.ts";
import { Notices } from "../ui/notices.tsx";
import { FetchOffer } from "./fetch-offer.tsx";
import { openLink } from "./open-run.ts";

/** Where a link lands. One that holds its program goes on to Debug. One that names an address asks first. */
export function LinkView(): JSX.Element {
  const { params } = route.value;
  const [packed, address] = [params.get("run"), params.get("url")];
  const fetches = packed === null && address !== null;
  useEffect(() => {
    if (route.peek().view === "open" && !fetches) openLink(packed ?? "");
  }, [packed, fetches]);
  if (!fetches) return <Notices />;
  return (
    <main class="link-page panel">
      <h1>Open a program in Retrobench</h1>
      <Offer key={address} address={address} sha256={params.get("sha256") ?? undefined} />
      <a href={linkTo("play")}>Go to Retrobench without it</a>
      <Notices />
    </main>
  );
}

function Offer(file: WebFile): JSX.Element {
  let path: string;
  try {
    // A folder of its own keeps it from taking the place of the user's file of the same name.
    path = `fetched-${checksum(file.address)}/${fileNameAt(file.address)}`;
  } catch (error) {
    return (
      <p class="problem" role="alert">
        {messageOf(error)}
      </p>
    );
  }
  const open = async (bytes: Uint8Array): Promise<void> => {
    await openFiles(new Map([[path, bytes]]));
    location.replace(linkTo("play"));
  };
  return (
    <FetchOffer file={file} onFetched={open}>
      <p>You can save the file from the address above, and drop it on Retrobench.</p>
    </FetchOffer>
  );
}
