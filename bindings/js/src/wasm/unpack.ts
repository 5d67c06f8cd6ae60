/**
 * A module's bytes as text. Base64 would hide their patterns from gzip, and cost a third more. Here
 * the commonest bytes are one character each, and the others come after one of the last two.
 */
export interface Packed {
  characters: string;
  /** The bytes, from the commonest. */
  order: number[];
  text: string;
}

export function unpack({ characters, order, text }: Packed): Uint8Array<ArrayBuffer> {
  const places = new Uint8Array(128);
  for (let i = 0; i < characters.length; i++) places[characters.charCodeAt(i)] = i;
  const plain = characters.length - 2;
  const bytes = new Uint8Array(text.length);
  let count = 0;
  for (let i = 0; i < text.length; i++) {
    const place = places[text.charCodeAt(i)];
    bytes[count++] =
      order[place < plain ? place : (place - plain + 1) * plain + places[text.charCodeAt(++i)]];
  }
  return bytes.subarray(0, count);
}
