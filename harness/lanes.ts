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

export function newLanes(count: number, start: () => Thread, greeting?: unknown): Lane[] {
  return Array.from({ length: count }, () => new Lane(start, greeting));
}

/** Gives each item to the next lane that is free, and stops the lanes at the end. The results are in the items' order. */
export async function shareOut<Item, Result>(
  items: readonly Item[],
  lanes: readonly Lane[],
  work: (item: Item, lane: Lane, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  const keepBusy = async (lane: Lane): Promise<void> => {
    try {
      for (let index = next++; index < items.length; index = next++)
        results[index] = await work(items[index], lane, index);
    } catch (error) {
      next = items.length;
      throw error;
    } finally {
      lane.stop();
    }
  };
  await Promise.all(lanes.map(keepBusy));
  return results;
}

/** A thread's own end of a lane. It is given the greeting, and then the questions. */
export type Answerer = (message: unknown) => Promise<unknown>;

/** `prepare` takes the greeting, and gives the function that answers every later message. */
export function answererOf<Greeting, Question>(
  prepare: (greeting: Greeting) => Promise<(question: Question) => unknown>,
): Answerer {
  let answer: ((question: Question) => unknown) | undefined;
  return async (message) => {
    if (answer) return answer(message as Question);
    answer = await prepare(message as Greeting);
    return undefined;
  };
}
