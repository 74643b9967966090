import { unwatchFile, watchFile } from "node:fs";

const POLL_MS = 200;

/** Calls back when a file changes, comes or goes. It polls, because editors save by replacing the file. */
export class FileWatcher {
  private paths = new Set<string>();
  private readonly changed: () => void;

  constructor(onChange: () => void) {
    let timer: NodeJS.Timeout | undefined;
    this.changed = () => {
      clearTimeout(timer);
      timer = setTimeout(onChange, POLL_MS / 4);
    };
  }

  watch(paths: Iterable<string>): void {
    const wanted = new Set(paths);
    for (const path of this.paths) if (!wanted.has(path)) unwatchFile(path);
    for (const path of wanted) {
      if (this.paths.has(path)) continue;
      watchFile(path, { interval: POLL_MS }, (now, before) => {
        if (now.mtimeMs !== before.mtimeMs || now.size !== before.size) this.changed();
      });
    }
    this.paths = wanted;
  }
}
