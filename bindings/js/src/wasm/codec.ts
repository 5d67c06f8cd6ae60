// Between C's values in a module's memory and plain JavaScript ones.

export interface Codec<T> {
  size: number;
  read(view: DataView, at: number): T;
  /** The memory has been zeroed. */
  write(view: DataView, at: number, value: T): void;
}

export const float64: Codec<number> = {
  size: 8,
  read: (view, at) => view.getFloat64(at, true),
  write: (view, at, value) => view.setFloat64(at, value, true),
};

/** Sizes and addresses too. */
export const uint32: Codec<number> = {
  size: 4,
  read: (view, at) => view.getUint32(at, true),
  write: (view, at, value) => view.setUint32(at, value, true),
};

export const int64: Codec<number> = {
  size: 8,
  read: (view, at) => Number(view.getBigInt64(at, true)),
  write: (view, at, value) => view.setBigInt64(at, BigInt(value), true),
};

export const boolean: Codec<boolean> = {
  size: 1,
  read: (view, at) => view.getUint8(at) !== 0,
  write: (view, at, value) => view.setUint8(at, value ? 1 : 0),
};

export function bytes(size: number): Codec<Uint8Array> {
  return {
    size,
    read: (view, at) => new Uint8Array(view.buffer, at, size).slice(),
    write: (view, at, value) => new Uint8Array(view.buffer, at, size).set(value),
  };
}

export function array<T>(item: Codec<T>, length: number): Codec<T[]> {
  return {
    size: item.size * length,
    read: (view, at) => Array.from({ length }, (_, i) => item.read(view, at + i * item.size)),
    write(view, at, values) {
      if (values.length !== length)
        throw new RangeError(`pivotry: needs ${length} items, not ${values.length}`);
      for (let i = 0; i < length; i++) item.write(view, at + i * item.size, values[i]);
    },
  };
}

export function struct<T>(
  size: number,
  fields: { [K in keyof T]: [offset: number, Codec<T[K]>] },
): Codec<T> {
  const keys = Object.keys(fields) as (keyof T)[];
  return {
    size,
    read(view, at) {
      const value = {} as T;
      for (const key of keys) value[key] = fields[key][1].read(view, at + fields[key][0]);
      return value;
    },
    write(view, at, value) {
      for (const key of keys) {
        if (value?.[key] === undefined)
          throw new TypeError(`pivotry: needs { ${keys.join(", ")} }`);
        fields[key][1].write(view, at + fields[key][0], value[key]);
      }
    },
  };
}

export interface Enumeration<T> extends Codec<T> {
  numberOf(word: T): number;
  wordOf(number: number): T;
}

export function enumeration<T extends string>(numbers: Record<T, number>): Enumeration<T> {
  const words = Object.keys(numbers) as T[];
  const wordOf = (number: number) => words.find((word) => numbers[word] === number) as T;
  function numberOf(word: T): number {
    if (!words.includes(word))
      throw new TypeError(`pivotry: "${word}" is not one of ${words.join(", ")}`);
    return numbers[word];
  }
  return {
    size: 4,
    numberOf,
    wordOf,
    read: (view, at) => wordOf(view.getUint32(at, true)),
    write: (view, at, word) => view.setUint32(at, numberOf(word), true),
  };
}

/** Any of a struct's fields, and any of theirs. */
export type Overrides<T> = {
  [K in keyof T]?:
    (T[K] extends unknown[] ? T[K] : T[K] extends object ? Overrides<T[K]> : T[K]) | undefined;
};

export function override<T extends object>(defaults: T, overrides: Overrides<T> = {}): T {
  const result = { ...defaults };
  for (const key in defaults) {
    const [old, given] = [defaults[key], overrides[key] as T[typeof key] | undefined];
    if (given === undefined) continue;
    const nested = typeof old === "object" && old && !Array.isArray(old);
    if (nested && (typeof given !== "object" || Array.isArray(given))) {
      throw new TypeError(`pivotry: ${key} needs { ${Object.keys(old).join(", ")} }`);
    }
    result[key] = nested ? override(old, given as Overrides<typeof old>) : given;
  }
  return result;
}
