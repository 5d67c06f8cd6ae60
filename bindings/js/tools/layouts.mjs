// Writes TypeScript for the library's structs, enumerations and functions.

/** @typedef {import("./headers.mjs").Headers} Headers */

/** Their contents are the library's own, so JavaScript sees only bytes. */
const opaque = new Set(["pvy_controller", "pvy_shape"]);

/** @type {Record<string, string[]>} The codec and the type of each. */
const scalars = {
  double: ["float64", "number"],
  bool: ["boolean", "boolean"],
  _Bool: ["boolean", "boolean"],
  int64_t: ["int64", "number"],
  size_t: ["uint32", "number"],
  uint32_t: ["uint32", "number"],
};

/** @param {string} name */
const camelCase = (name) =>
  name.replace(/^pvy_/, "").replace(/_(.)/g, (_, first) => first.toUpperCase());

/** @param {string} name */
const typeName = (name) => camelCase(name).replace(/^./, (first) => first.toUpperCase());

/** PVY_FIT_TIGHT of pvy_fit_kind is "tight". @param {string} constant @param {string} enumeration */
function wordFor(constant, enumeration) {
  const words = constant.toLowerCase().split("_").slice(1);
  const repeats = words.length > 1 && enumeration.split("_").includes(words[0]);
  return camelCase(words.slice(repeats ? 1 : 0).join("_"));
}

/** A C comment, with the names that JavaScript has. @param {string} text @param {Headers} headers */
function describe(text, headers) {
  const constants = headers.enumerations.flatMap((set) =>
    set.constants.map(
      (constant) => /** @type {const} */ ([constant.name, wordFor(constant.name, set.name)]),
    ),
  );
  const words = new Map(constants);
  const translated = text
    .replace(/ \w+\.h has[^.]*\./, "")
    .replace(/PVY_\w+/g, (name) => `"${words.get(name) ?? name}"`)
    .replace(/pvy_controller_(\w+)/g, "Controller.$1")
    .replace(/\b[a-z]\w*_\w+/g, camelCase)
    .replaceAll("INFINITY", "Infinity");
  return translated && `/** ${translated} */\n`;
}

/** @param {string} type @param {Set<string>} used Gets the library's own types. @returns {string[]} */
function codecAndType(type, used) {
  const [, item, length] = /^(.*?) ?\[(\d+)\]$/.exec(type) ?? [];
  if (item) {
    const [codec, name] = codecAndType(item, used);
    return [`/* @__PURE__ */ codec.array(${codec}, ${length})`, `${name}[]`];
  }
  const scalar = scalars[type.endsWith("*") ? "uint32_t" : type];
  if (scalar) return [`codec.${scalar[0]}`, scalar[1]];
  used.add(type);
  return [camelCase(type), typeName(type)];
}

/** @param {import("./headers.mjs").Struct} struct @param {Headers} headers @param {Set<string>} used */
function writeStruct({ name, size, comment, fields }, headers, used) {
  const start = `export const ${camelCase(name)} = /* @__PURE__ */ codec.`;
  if (opaque.has(name)) return `${start}bytes(${size});\n`;
  if (name === "pvy_mat4")
    return `export type Mat4 = number[];\n${start}array(codec.float64, 16);\n`;
  const members = fields
    .filter((field) => field.name !== "reserved")
    .map((field) => ({ ...field, key: camelCase(field.name), as: codecAndType(field.type, used) }));
  const declarations = members.map(
    (it) => `${describe(it.comment, headers)}${it.key}: ${it.as[1]};\n`,
  );
  const places = members.map((it) => `${it.key}: [${it.offset}, ${it.as[0]}]`);
  return (
    `${describe(comment, headers)}export interface ${typeName(name)} {\n${declarations.join("")}}\n` +
    `${start}struct<${typeName(name)}>(${size}, { ${places.join(", ")} });\n`
  );
}

/** @param {import("./headers.mjs").Enumeration} set @param {Headers} headers */
function writeEnumeration({ name, comment, constants }, headers) {
  const words = constants.map((constant) => ({
    ...constant,
    word: `"${wordFor(constant.name, name)}"`,
  }));
  const meanings = words.filter((it) => it.comment).map((it) => `\n- ${it.word}: ${it.comment}`);
  return (
    describe(comment + meanings.join(""), headers) +
    `export type ${typeName(name)} = ${words.map((it) => it.word).join(" | ")};\n` +
    `export const ${camelCase(name)} = /* @__PURE__ */ codec.enumeration<${typeName(name)}>` +
    `({ ${words.map((it) => `${it.word}: ${it.value}`).join(", ")} });\n`
  );
}

/** A type and a codec for each enumeration, and for the named structs and all within them.
 * @param {Headers} headers @param {Set<string>} wanted */
export function writeLayouts(headers, wanted) {
  // A struct comes after those that it holds, so going backward finds them all.
  const structs = [...headers.structs]
    .reverse()
    .map((struct) => (wanted.has(struct.name) ? writeStruct(struct, headers, wanted) : ""));
  return [
    'import * as codec from "../wasm/codec.js";\n',
    ...headers.enumerations.map((set) => writeEnumeration(set, headers)),
    ...structs.reverse(),
  ].join("");
}

/** In WebAssembly a struct is passed by its address, and returned through a first parameter.
 * @param {Headers} headers @param {Set<string>} names */
export function writeExports(headers, names) {
  const lines = headers.signatures
    .filter((signature) => names.has(signature.name))
    .map(({ name, result, parameters }) => {
      const returnsStruct = headers.structs.some((struct) => struct.name === result);
      const list = [...(returnsStruct ? ["result"] : []), ...parameters].map(
        (it) => `${it}_: number`,
      );
      return `${name}(${list.join(", ")}): ${returnsStruct || result === "void" ? "void" : "number"};\n`;
    });
  return `export interface Exports {\n${lines.join("")}}\n`;
}

export { camelCase };
