// Turns a module's bytes into text for src/wasm/unpack.ts, which describes the code.

// All of printable ASCII that no kind of string literal, and no script tag, takes for its own.
const characters = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i))
  .filter((character) => !"\"'`\\$<".includes(character))
  .join("");

/** @param {Uint8Array} bytes @returns {string} The source of a `Packed`. */
export function pack(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const order = Array.from(counts.keys()).sort((a, b) => counts[b] - counts[a]);
  const plain = characters.length - 2;
  const codes = order.map((_, byte) => {
    const rank = order.indexOf(byte);
    const page = Math.floor(rank / plain);
    return (page > 0 ? characters[plain + page - 1] : "") + characters[rank % plain];
  });
  return JSON.stringify({
    characters,
    order,
    text: Array.from(bytes, (byte) => codes[byte]).join(""),
  });
}
