// Fetching the rows of a long table a page at a time, as they come into view.
import { signal, type Signal } from "@preact/signals";
import { failureOf } from "../engine/host";
import type { Failure } from "../engine/protocol";

export const PAGE_ROWS = 200;
const PAGES_KEPT = 50;

export class PagedRows<Row> {
  readonly failure: Signal<Failure | undefined> = signal();
  private readonly pages = signal(new Map<number, Row[]>());
  private wanted: number[] = [];
  private isFetching = false;

  /** `first` are the rows from 0: a page of them, or all. */
  constructor(
    first: Row[],
    private readonly fetch: (from: number, count: number) => Promise<Row[]>,
  ) {
    this.pages.peek().set(0, first);
  }

  /** Undefined until it has come. */
  at(index: number): Row | undefined {
    return this.pages.value.get(Math.floor(index / PAGE_ROWS))?.[index % PAGE_ROWS];
  }

  /** One page is fetched at a time, so those that a quick scroll passes over are never asked for. */
  readonly want = (from: number, to: number): void => {
    this.wanted = to > from ? [from, to - 1].map((index) => Math.floor(index / PAGE_ROWS)) : [];
    if (!this.isFetching) void this.fetchWanted();
  };

  readonly retry = (): void => void this.fetchWanted();

  private async fetchWanted(): Promise<void> {
    this.isFetching = true;
    try {
      for (let page; (page = this.wanted.find((number) => !this.pages.peek().has(number))) !== undefined;) {
        const rows = await this.fetch(page * PAGE_ROWS, PAGE_ROWS);
        this.pages.value = new Map([...this.pages.peek(), [page, rows] as const].slice(-PAGES_KEPT));
      }
      this.failure.value = undefined;
    } catch (error) {
      this.failure.value = failureOf(error);
    } finally {
      this.isFetching = false;
    }
  }
}
