/// <reference lib="esnext.disposable" preserve="true" />

import { WayfareError } from "./module.js";

type Destroy = (handle: bigint) => number;

const forgotten = new FinalizationRegistry(([destroy, handle]: [Destroy, bigint]) =>
  destroy(handle),
);

/** An object with memory in WebAssembly, which is freed when the object is garbage collected. */
export abstract class Owner {
  #handle = 0n;
  readonly #destroy: Destroy;
  #ballast: ArrayBuffer | undefined;

  /** @internal */
  constructor(destroy: Destroy) {
    this.#destroy = destroy;
  }

  /** @internal */
  get isDisposed(): boolean {
    return this.#handle === 0n;
  }

  /** @internal */
  get handle(): bigint {
    if (this.#handle !== 0n) return this.#handle;
    throw new WayfareError(`this ${this.constructor.name} has been disposed`, "stale_handle");
  }

  /**
   * Takes over a handle, in place of any that it had. The garbage collector cannot see the memory
   * behind it, so a buffer of about its size stands in. That is never written, and takes no pages.
   * @internal
   */
  own(handle: bigint, bytes: number): void {
    this.dispose();
    this.#handle = handle;
    if (!this.#ballast || this.#ballast.byteLength < bytes) this.#ballast = new ArrayBuffer(bytes);
    forgotten.register(this, [this.#destroy, handle], this);
  }

  /** Frees its memory now. You need this only in a loop that makes many, and never awaits. */
  dispose(): void {
    if (this.#handle === 0n) return;
    forgotten.unregister(this);
    this.#destroy(this.#handle);
    this.#handle = 0n;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
