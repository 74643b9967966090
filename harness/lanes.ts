/** Work on other threads, the same way under Node and in a page. */

/** A thread that answers one message at a time. */
export interface Thread {
  /** Rejects if the thread fails. The error's message completes "it was stopped because". */
  ask(message: unknown): Promise<unknown>;
  stop(): void;
}

/** One thread after another: one that hangs or fails is stopped, and the next question starts a new one. */
export class Lane {
  private thread: Thread | undefined;
  private readonly start: () => Thread;
  private readonly greeting: unknown;

  /** A new thread gets the `greeting` first, so that starting up does not count against any question's time. */
  constructor(start: () => Thread, greeting?: unknown) {
    this.start = start;
    this.greeting = greeting;
  }

  async ask<Answer>(message: unknown, seconds?: number): Promise<Answer> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const isNew = !this.thread;
      const thread = this.thread ?? this.start();
      this.thread = thread;
      if (isNew && this.greeting !== undefined) await thread.ask(this.greeting);
      const late = new Promise<never>((_, reject) => {
        if (seconds) timer = setTimeout(reject, seconds * 1000, new Error(`it took more than ${seconds} seconds`));
      });
      return (await Promise.race([thread.ask(message), late])) as Answer;
    } catch (error) {
      this.stop();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  stop(): void {
    this.thread?.stop();
    this.thread = undefined;
  }
}

/** Gives each item to the next lane that is free, and stops the lanes at the end. */
export async function shareOut<Item>(
  items: readonly Item[],
  lanes: readonly Lane[],
  work: (item: Item, lane: Lane, index: number) => Promise<void>,
): Promise<void> {
  let next = 0;
  const keepBusy = async (lane: Lane): Promise<void> => {
    try {
      for (let index = next++; index < items.length; index = next++) await work(items[index], lane, index);
    } catch (error) {
      next = items.length;
      throw error;
    } finally {
      lane.stop();
    }
  };
  await Promise.all(lanes.map(keepBusy));
}
