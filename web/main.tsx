import "./theme.css";
import { render } from "preact";
import { messageOf } from "../harness/errors.ts";
import { loadBench } from "./programs/bench.ts";
import { storedKeys } from "./programs/storage-keys.ts";
import { App } from "./shell/app.tsx";
import { route } from "./shell/route.ts";
import { loadStorage } from "./storage.ts";
import { notify } from "./ui/notices.tsx";

/** The code for this is fetched only by those who have something to restore. */
async function restoreWork(): Promise<void> {
  if (route.value.view === "embed") return;
  if (storedKeys().length > 0) (await import("./programs/programs.ts")).restorePrograms();
  if (history.state?.shared) (await import("./share/open-run.ts")).reopenRun(history.state.shared);
}

// A top-level await would never end, since the modules that it waits for import this one's bundle.
Promise.all([loadBench(), loadStorage()])
  .then(() => restoreWork().catch((error) => notify(`Your programs could not be restored: ${messageOf(error)}`)))
  .then(() => render(<App />, document.getElementById("app") as HTMLElement));
