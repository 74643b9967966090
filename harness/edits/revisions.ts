import type { Version } from "./draft.ts";

export const REMEMBERED_REVISIONS = 40;

/**
 * The versions of a stored draft that one tab has seen. Browser storage has no locks, so a tab may write without having
 * seen what another has just written. Each record names its ancestors, so that this is not taken for undoing that work.
 */
export class Revisions {
  /** Newest first. */
  private known: { id: string; draft?: Version }[] = [];

  constructor(ids: readonly string[], draft: Version) {
    this.note(ids, draft);
  }

  get latest(): Version {
    return this.known[0].draft as Version;
  }

  /** The names that a new record carries: its own, and then its ancestors'. */
  next(id: string): string[] {
    return [id, ...this.known.map((each) => each.id)].slice(0, REMEMBERED_REVISIONS);
  }

  /** The latest draft that this tab has in common with a record, or failing that the oldest that it remembers. */
  commonWith(ids: readonly string[]): Version {
    const drafts = this.known.filter(({ draft }) => draft);
    const shared = ids.flatMap((id) => drafts.filter((each) => each.id === id));
    return (shared[0] ?? drafts[drafts.length - 1]).draft as Version;
  }

  /** A record has been written, or taken in. */
  note([id = "", ...ancestors]: readonly string[], draft: Version): void {
    const older = ancestors.map((each) => this.known.find((known) => known.id === each) ?? { id: each });
    const all = new Set([...older, ...this.known.filter((each) => each.id !== id)]);
    this.known = [{ id, draft }, ...all].slice(0, REMEMBERED_REVISIONS);
  }
}
