// The modules that scripts/one-file makes.

declare module "podium-engine" {
  /** worker.ts, bundled with the engine. */
  export const workerSource: string;
  export const notices: string;
}

/** The WebAssembly, packed with gzip. */
declare module "podium-wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** wasm/engine.h, with emscripten's runtime. */
declare module "podium-runtime" {
  export interface Runtime {
    HEAPU8: Uint8Array<ArrayBuffer>;
    addFunction(callback: (context: number, done: bigint, total: bigint) => void, signature: "vijj"): number;
    stringToNewUTF8(text: string): number;
    _engine_start(): void;
    _engine_room(size: number): number;
    _engine_put(id: number, bytes: number, size: number): 0 | 2;
    _engine_ask(request: number, progress: number): 0 | 1 | 2;
    _engine_reply(): number;
    _engine_reply_size(): number;
    _engine_drop(id: number): void;
  }
  export default function start(options: { wasmBinary: ArrayBuffer; locateFile: () => string }): Promise<Runtime>;
}
