// Writes the fields of a protocol buffer, of which an ONNX file is made.

const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))]);
export const integer = (tag, value) => Buffer.from([...varint(8 * tag), ...varint(value)]);
export const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
export const float = (tag, value) => Buffer.concat([Buffer.from(varint(8 * tag + 5)), floats(value)]);

/** A text, a packed list or a message. */
export function field(tag, ...parts) {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([...varint(8 * tag + 2), ...varint(content.length)]), content]);
}
