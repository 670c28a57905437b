// The text functions of src/platform/platform.h.

const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\p{Emoji_Presentation}\u{20000}-\u{3ffff}]/u;
const WITHOUT_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

// Code pages that a browser knows only by another name.
/** @type {Record<string, string>} */
const ALIASES = { CP932: "shift_jis", CP936: "gbk", CP949: "euc-kr", CP950: "big5" };

/**
 * @param {TextDecoder} decoder
 * @param {Uint8Array} bytes
 */
function read(decoder, bytes) {
  try {
    return decoder.decode(bytes);
  } catch {
    return null;
  }
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/**
 * @param {string} encoding
 * @param {Uint8Array} bytes
 * @returns {Uint8Array | "unknown" | "invalid"} UTF-8, or what is at fault
 */
export function decode(encoding, bytes) {
  let decoder;
  try {
    decoder = new TextDecoder(ALIASES[encoding.toUpperCase()] ?? encoding, { fatal: true });
  } catch {
    return "unknown";
  }
  const text = read(decoder, bytes);
  return text === null ? "invalid" : new TextEncoder().encode(text);
}

/** @param {Uint8Array} bytes */
export function fold(bytes) {
  return read(utf8, bytes)?.toUpperCase().toLowerCase().normalize("NFKC") ?? null;
}

/** @param {Uint8Array} bytes */
export function width(bytes) {
  const text = read(utf8, bytes);
  if (text === null) return bytes.length;
  const shown = [...text].filter((character) => !WITHOUT_WIDTH.test(character));
  return shown.length + shown.filter((character) => WIDE.test(character)).length;
}
