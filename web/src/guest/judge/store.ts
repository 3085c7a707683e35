// The browser's storage. What it refuses is kept in memory, so the page works on for as long as it stays open.
import { batch, type Signal, signal } from "@preact/signals";

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class Store {
  /** Something is in memory alone. */
  readonly isRefused = signal(false);
  /** By the name or the prefix that was read, so that typing one score does not draw a long list again. */
  private readonly changes = new Map<string, Signal<number>>();
  private readonly unstored = new Map<string, string>();
  private readonly parsed = new Map<string, { text: string; value: unknown }>();

  /** Even naming localStorage throws where a browser forbids it. */
  constructor(private readonly storage: () => Storage) {}

  /** Has whatever read the item read it again, as it must when another tab has written. Null is every item. */
  touch(name: string | null): void {
    batch(() => {
      for (const [read, count] of this.changes)
        if (name === null || name.startsWith(read)) count.value = count.peek() + 1;
    });
  }

  /** It is the same object for as long as the stored text is the same. Text that is not JSON counts as absent. */
  get<Value>(name: string): Value | undefined {
    this.watch(name);
    const text = this.unstored.get(name) ?? attempt(() => this.storage().getItem(name));
    if (!text) return undefined;
    if (this.parsed.get(name)?.text !== text)
      this.parsed.set(name, { text, value: attempt((): unknown => JSON.parse(text)) });
    return this.parsed.get(name)?.value as Value | undefined;
  }

  names(prefix: string): string[] {
    this.watch(prefix);
    const names = new Set([...(attempt(() => Object.keys(this.storage())) ?? []), ...this.unstored.keys()]);
    return [...names].filter((name) => name.startsWith(prefix));
  }

  /** Undefined removes it. */
  set(name: string, value: unknown): void {
    const text = value === undefined ? undefined : JSON.stringify(value);
    this.unstored.delete(name);
    try {
      if (text === undefined) this.storage().removeItem(name);
      else this.storage().setItem(name, text);
    } catch {
      if (text !== undefined) this.unstored.set(name, text);
    }
    this.isRefused.value = this.unstored.size > 0;
    this.touch(name);
  }

  private watch(read: string): void {
    if (!this.changes.has(read)) this.changes.set(read, signal(0));
    void this.changes.get(read)?.value;
  }
}
