import { useEffect } from "preact/hooks";
import { route } from "../shell/route.ts";
import { openLink } from "./open-run.ts";

/** Where a link lands. It puts the program on the bench and goes on to Debug. */
export function LinkView(): null {
  const packed = route.value.params.get("run") ?? "";
  useEffect(() => {
    if (route.peek().view === "open") openLink(packed);
  }, [packed]);
  return null;
}
