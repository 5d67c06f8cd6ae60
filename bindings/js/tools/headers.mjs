// Reads the library's headers with clang, as they are laid out in WebAssembly.
import { execFileSync } from "node:child_process";

/**
 * @typedef {{ name: string, type: string, offset: number, comment: string }} Field
 * @typedef {{ name: string, size: number, comment: string, fields: Field[] }} Struct
 * @typedef {{ name: string, value: number, comment: string }} Constant
 * @typedef {{ name: string, comment: string, constants: Constant[] }} Enumeration
 * @typedef {{ name: string, result: string, parameters: string[] }} Signature
 * @typedef {{ structs: Struct[], enumerations: Enumeration[], signatures: Signature[] }} Headers
 * @typedef {{ kind: string, name?: string, text?: string, value?: string,
 *   type: { qualType: string }, inner?: Node[] }} Node
 */

/** @param {Node} node @param {string} kind */
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** @param {Node} node @returns {string} */
const textOf = (node) => node.text ?? (node.inner ?? []).map(textOf).join("");

/** @param {Node} node */
const commentOf = (node) => children(node, "FullComment").map(textOf).join("").trim();

/** @param {Node} node @returns {string | undefined} */
const valueOf = (node) => node.value ?? (node.inner?.[0] && valueOf(node.inner[0]));

/** @param {Node} node @param {string} layouts Clang's dump of them all. @returns {Struct} */
function readStruct(node, layouts) {
  const name = node.name ?? "";
  const layout = new RegExp(`^ +0 \\| (?:struct|union) ${name}\\n([^]*?)sizeof=(\\d+)`, "m").exec(
    layouts,
  );
  if (!layout) throw new Error(`clang gives no layout for ${name}`);
  const fields = children(node, "FieldDecl").map((field) => {
    const offset = new RegExp(`^ *(\\d+) \\| {3}\\S.* ${field.name}$`, "m").exec(layout[1]);
    if (!offset) throw new Error(`clang gives no offset for ${name}.${field.name}`);
    const type = field.type.qualType;
    return { name: field.name ?? "", type, offset: Number(offset[1]), comment: commentOf(field) };
  });
  return { name, size: Number(layout[2]), comment: commentOf(node), fields };
}

/** @param {Node} node @returns {Enumeration} */
const readEnumeration = (node) => ({
  name: node.name ?? "",
  comment: commentOf(node),
  constants: children(node, "EnumConstantDecl").map((constant) => ({
    name: constant.name ?? "",
    value: Number(valueOf(constant)),
    comment: commentOf(constant),
  })),
});

/** @param {Node} node @returns {Signature} */
const readSignature = (node) => ({
  name: node.name ?? "",
  result: node.type.qualType.split("(")[0].trim(),
  parameters: children(node, "ParmVarDecl").map((parameter) => parameter.name ?? ""),
});

/** @param {string} clang @param {string[]} flags With the file to read. @returns {Headers} */
export function readHeaders(clang, flags) {
  /** @param {string} dump */
  const parse = (dump) =>
    execFileSync(clang, [...flags, "-fsyntax-only", "-Xclang", dump], {
      maxBuffer: 1 << 28,
    }).toString();
  const layouts = parse("-fdump-record-layouts-complete");
  /** @type {Node} */
  const unit = JSON.parse(parse("-ast-dump=json"));
  /** @param {string} kind */
  const declared = (kind) => children(unit, kind).filter((node) => node.name?.startsWith("pvy_"));
  return {
    structs: declared("RecordDecl")
      .filter((node) => children(node, "FieldDecl").length > 0)
      .map((node) => readStruct(node, layouts)),
    enumerations: declared("EnumDecl").map(readEnumeration),
    signatures: declared("FunctionDecl").map(readSignature),
  };
}
