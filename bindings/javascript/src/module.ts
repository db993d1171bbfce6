// The WebAssembly module, which is Wayfare's C interface, and the memory that calls share with it.

import { base64, type Exports } from "./wasm.js";

/** What a call throws when it is refused. Such a call has changed nothing. */
export class WayfareError extends Error {
  override readonly name = "WayfareError";

  constructor(
    message: string,
    readonly code: (typeof codes)[number] = "invalid_argument",
  ) {
    super(message);
  }
}

const codes = ["invalid_argument", "stale_handle", "out_of_memory", "internal_error"] as const;

function instantiate(): Exports {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), {
    env: { emscripten_notify_memory_growth: () => (memory = new DataView(c.memory.buffer)) },
  });
  return instance.exports as unknown as Exports;
}

export const c = instantiate();

/** It is replaced when the memory grows, so allocate first and look at it afterwards. */
export let memory = new DataView(c.memory.buffer);

c._initialize();

export function textAt(address: number): string {
  const bytes = new Uint8Array(memory.buffer, address >>> 0);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

export function check(status: number): void {
  if (status !== 0) throw new WayfareError(textAt(c.wayfare_message()), codes[status - 1]);
}

function malloc(size: number): number {
  const address = size < 2 ** 32 ? c.malloc(size) >>> 0 : 0;
  if (address === 0) throw new WayfareError("there is not enough memory", "out_of_memory");
  return address;
}

const scratchSize = 1 << 20;
const scratch = malloc(scratchSize);
let scratchUsed = 0;
const overflow: number[] = [];

/** Zeroed memory that lasts until the call() that it is for has returned. */
export function allocate(size: number): number {
  let address = scratch + scratchUsed;
  if (scratchUsed + size <= scratchSize) scratchUsed += (size + 7) & ~7;
  else overflow.push((address = malloc(size)));
  if (size > 64) new Uint8Array(memory.buffer, address, size).fill(0);
  else for (let i = 0; i < size; i += 4) memory.setInt32(address + i, 0);
  return address;
}

/** Runs `body`, and then frees all that it has allocated. */
export function call<Result>(body: () => Result): Result {
  const used = scratchUsed;
  const overflowed = overflow.length;
  try {
    return body();
  } finally {
    scratchUsed = used;
    if (overflow.length > overflowed) overflow.splice(overflowed).forEach((one) => c.free(one));
  }
}

const listRoom = malloc(scratchSize);

export type AskForList = (items: number, capacity: number, count: number) => number;

/** Asks for a list of items of this size. Read them before you ask for another. */
export function fetchList(size: number, ask: AskForList): [address: number, count: number] {
  const counted = allocate(4);
  const capacity = Math.floor(scratchSize / size);
  check(ask(listRoom, capacity, counted));
  const count = memory.getUint32(counted, true);
  if (count <= capacity) return [listRoom, count];
  const room = allocate(count * size);
  check(ask(room, count, counted));
  return [room, count];
}

/** The library's version, such as "1.0.0". */
export const version: string = textAt(c.wayfare_version());
