// The browser's storage. What it refuses is kept in memory, so the page works on for as long as it stays open.
import { signal } from "@preact/signals";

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
  private readonly changes = signal(0);
  private readonly unstored = new Map<string, string>();
  private readonly parsed = new Map<string, { text: string; value: unknown }>();

  /** Even naming localStorage throws where a browser forbids it. */
  constructor(private readonly storage: () => Storage) {}

  /** Has whatever read from the store read again, as it must when another tab has written. */
  readonly touch = (): void => void (this.changes.value = this.changes.peek() + 1);

  /** It is the same object for as long as the stored text is the same. Text that is not JSON counts as absent. */
  get<Value>(name: string): Value | undefined {
    void this.changes.value;
    const text = this.unstored.get(name) ?? attempt(() => this.storage().getItem(name));
    if (!text) return undefined;
    if (this.parsed.get(name)?.text !== text)
      this.parsed.set(name, { text, value: attempt((): unknown => JSON.parse(text)) });
    return this.parsed.get(name)?.value as Value | undefined;
  }

  names(prefix: string): string[] {
    void this.changes.value;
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
    this.touch();
  }
}
