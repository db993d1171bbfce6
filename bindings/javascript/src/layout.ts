// How values lie in WebAssembly's memory, as a C compiler lays them out.

import {
  allocate,
  type AskForList,
  call,
  check,
  fetchList,
  memory,
  textAt,
  WayfareError,
} from "./module.js";

/** Reading gives an `Out`, and writing takes an `In`. */
export interface Layout<Out, In = Out> {
  readonly size: number;
  readonly align: number;
  read(at: number): Out;
  write(at: number, value: In): void;
}

/** WebAssembly would turn any value into some integer. */
export function whole(value: number): number {
  if (value !== (value | 0)) throw new WayfareError(`${value} is not a whole number of 32 bits`);
  return value;
}

export const int: Layout<number> = {
  size: 4,
  align: 4,
  read: (at) => memory.getInt32(at, true),
  write: (at, value) => memory.setInt32(at, whole(value), true),
};

export const pointer: Layout<number> = {
  size: 4,
  align: 4,
  read: (at) => memory.getUint32(at, true),
  write: (at, value) => memory.setUint32(at, value, true),
};

export const real: Layout<number> = {
  size: 8,
  align: 8,
  read: (at) => memory.getFloat64(at, true),
  write: (at, value) => memory.setFloat64(at, value, true),
};

export const big: Layout<bigint> = {
  size: 8,
  align: 8,
  read: (at) => memory.getBigUint64(at, true),
  write: (at, value) => memory.setBigUint64(at, value, true),
};

/** The same bytes as another type. */
export function converted<Out, In, RawOut, RawIn>(
  raw: Layout<RawOut, RawIn>,
  fromRaw: (value: RawOut) => Out,
  toRaw: (value: In) => RawIn,
): Layout<Out, In> {
  return {
    ...raw,
    read: (at) => fromRaw(raw.read(at)),
    write: (at, value) => raw.write(at, toRaw(value)),
  };
}

/** An amount of work, or another count of 64 bits. Infinity is no limit. */
export function bigOf(amount: number): bigint {
  if (!(amount >= 0)) throw new WayfareError(`${amount} is not a number from 0 up`);
  return amount < 2 ** 63 ? BigInt(Math.floor(amount)) : 2n ** 63n - 1n;
}

export const amount: Layout<number> = converted(big, Number, bigOf);

export const truth: Layout<boolean> = converted(int, Boolean, (on: boolean) => (on ? 1 : 0));

export const text: Layout<string> = converted(pointer, textAt, putText);

export function putText(value: string): number {
  if (value.includes("\0")) throw new WayfareError("a name cannot hold a null character");
  return putBytes(new TextEncoder().encode(`${value}\0`));
}

export function putBytes(bytes: Uint8Array): number {
  const at = allocate(bytes.length);
  new Uint8Array(memory.buffer).set(bytes, at);
  return at;
}

export function indexAmong<Name>(names: readonly Name[], name: Name): number {
  const index = names.indexOf(name);
  if (index < 0) throw new WayfareError(`there is no "${name}": use one of ${names.join(", ")}`);
  return index;
}

export function choice<Name>(names: readonly Name[]): Layout<Name> {
  return converted(
    int,
    (index) => names[index],
    (name: Name) => indexAmong(names, name),
  );
}

type Members = Record<string, Layout<unknown, never>>;
type Read<All extends Members> = { [Name in keyof All]: ReturnType<All[Name]["read"]> };
type Written<All extends Members> = {
  readonly [Name in keyof All]?: Parameters<All[Name]["write"]>[1] | undefined;
};

/** Writing leaves a member as it is if the value lacks it, and refuses any that is unknown. */
export function struct<All extends Members>(all: All): Layout<Read<All>, Written<All>> {
  const roundUp = (offset: number, align: number): number => Math.ceil(offset / align) * align;
  const align = Math.max(...Object.values(all).map((member) => member.align));
  let end = 0;
  const members = Object.entries(all).map(([name, layout]) => {
    end = roundUp(end, layout.align) + layout.size;
    return { name, layout, offset: end - layout.size };
  });
  return {
    size: roundUp(end, align),
    align,
    read(at) {
      const value: Record<string, unknown> = {};
      for (const { name, layout, offset } of members) value[name] = layout.read(at + offset);
      return value as Read<All>;
    },
    write(at, value) {
      for (const name in value) if (!(name in all)) indexAmong(Object.keys(all), name);
      for (const { name, layout, offset } of members) {
        if (value[name] !== undefined) layout.write(at + offset, value[name] as never);
      }
    },
  };
}

/** A struct of options, which begins with its size. `fill` is the function that sets them all. */
export interface OptionsLayout<Out, In> {
  get(fill: (at: number, size: number) => number): Out;
  /** Fills them in, makes the changes, and returns their address. */
  put(fill: (at: number, size: number) => number, changes: In): number;
}

export function options<All extends Members>(all: All): OptionsLayout<Read<All>, Written<All>> {
  const layout = struct({ size: pointer, ...all });
  return {
    get(fill) {
      const { size: _, ...rest } = answer(layout, (at) => fill(at, layout.size));
      return rest as Read<All>;
    },
    put(fill, changes) {
      const at = allocate(layout.size);
      check(fill(at, layout.size));
      layout.write(at, changes as never);
      return at;
    },
  };
}

/** A pointer to some items, and their number. */
export function slice<Out, In>(item: Layout<Out, In>): Layout<Out[], ArrayLike<In>> {
  return converted(
    struct({ first: pointer, count: pointer }),
    ({ first, count }) => readAll(item, first, count),
    (items: ArrayLike<In>) => ({ first: putAll(item, items), count: items.length }),
  );
}

export function put<In>(layout: Layout<unknown, In>, value: In): number {
  const at = allocate(layout.size);
  layout.write(at, value);
  return at;
}

export function putAll<In>(layout: Layout<unknown, In>, values: ArrayLike<In>): number {
  const at = allocate(layout.size * values.length);
  for (let i = 0; i < values.length; ++i) layout.write(at + i * layout.size, values[i]);
  return at;
}

export function readAll<Out>(layout: Layout<Out, never>, at: number, count: number): Out[] {
  return Array.from({ length: count }, (_, i) => layout.read(at + i * layout.size));
}

/** Makes a call that gives nothing back. */
export function run(body: () => number): void {
  check(call(body));
}

/** Makes a call that writes one value. */
export function answer<Out>(layout: Layout<Out, never>, ask: (at: number) => number): Out {
  return call(() => {
    const at = allocate(layout.size);
    check(ask(at));
    return layout.read(at);
  });
}

/** Makes a call that writes a list. */
export function list<Out>(layout: Layout<Out, never>, ask: AskForList): Out[] {
  return call(() => readAll(layout, ...fetchList(layout.size, ask)));
}
