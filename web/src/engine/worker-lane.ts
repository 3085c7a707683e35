// A queue of orders, and the worker that serves it. The worker is started when it is needed, and replaced when it must be.
import { refusalOf, type Watching } from "./host";
import type { Answer, FromWorker, Order } from "./worker-messages";

/** A new worker takes about this long to start, so a cancelled order gets as long to end by itself. */
export const GRACE_MILLISECONDS = 300;

interface Turn {
  order: Order;
  onProgress: Watching["onProgress"];
  resolve: (answer: Answer) => void;
  reject: (reason: unknown) => void;
}

export class Lane {
  private worker?: Worker;
  private isReady = false;
  private waiting: Turn[] = [];
  private running?: Turn;
  private grace?: ReturnType<typeof setTimeout>;

  /** `spoils` tells the answers after which a worker is not used again. */
  constructor(
    private readonly newWorker: () => Worker,
    private readonly spoils: (answer: Answer) => boolean,
  ) {}

  async run(order: Order, { signal, onProgress }: Watching): Promise<Answer> {
    signal?.throwIfAborted();
    const ended = new AbortController();
    return new Promise<Answer>((resolve, reject) => {
      const turn = { order, onProgress, resolve, reject };
      signal?.addEventListener("abort", () => this.cancel(turn, signal.reason), { signal: ended.signal });
      this.waiting.push(turn);
      this.advance();
    }).finally(() => ended.abort());
  }

  drop(id: string): void {
    this.worker?.postMessage({ drop: id });
  }

  private cancel(turn: Turn, reason: unknown): void {
    turn.reject(reason);
    turn.onProgress = undefined;
    this.waiting = this.waiting.filter((other) => other !== turn);
    if (turn === this.running) this.grace = setTimeout(() => this.finish(true), GRACE_MILLISECONDS);
  }

  private advance(): void {
    if (this.running || this.waiting.length === 0) return;
    if (!this.worker) this.start();
    if (!this.isReady) return;
    this.running = this.waiting.shift();
    this.worker?.postMessage(this.running?.order);
  }

  private start(): void {
    try {
      this.worker = this.newWorker();
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.hear(data);
      this.worker.onerror = () => this.hear({ kind: "broken" });
    } catch {
      this.failToStart();
    }
  }

  private hear(message: FromWorker): void {
    if (message.kind === "progress") {
      this.running?.onProgress?.(message.done, message.total);
    } else if (message.kind === "ready") {
      this.isReady = true;
      this.advance();
    } else if (this.isReady) {
      this.running?.resolve(message);
      this.finish(this.spoils(message));
    } else {
      this.failToStart();
    }
  }

  private failToStart(): void {
    const advice = "Close some tabs and try again, or open this file in a recent Chrome, Edge, Firefox or Safari.";
    const refusal = refusalOf("no-engine", "podium could not start in this browser", advice);
    this.waiting.splice(0).forEach((turn) => turn.reject(refusal));
    this.finish(true);
  }

  private finish(endsWorker: boolean): void {
    clearTimeout(this.grace);
    this.running = undefined;
    if (endsWorker && this.worker) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
      this.worker = undefined;
      this.isReady = false;
    }
    this.advance();
  }
}
