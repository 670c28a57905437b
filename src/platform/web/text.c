/* Unicode and the encodings, as the browser knows them: see engine/text.js. */
#include <emscripten.h>
#include <stdlib.h>

#include "platform/platform.h"

/* clang-format off */
EM_JS(int, js_decode, (const char *encoding, const char *bytes, size_t length, char *utf8), {
  const decoded = Module.text.decode(UTF8ToString(encoding), HEAPU8.slice(bytes, bytes + length));
  if (typeof decoded === "string") return decoded === "unknown" ? -1 : -2;
  HEAPU8.set(decoded, utf8);
  return decoded.length;
})

EM_JS(char *, js_fold, (const char *text), {
  const folded = Module.text.fold(HEAPU8.slice(text, HEAPU8.indexOf(0, text)));
  return folded === null ? 0 : allocateUTF8(folded);
})

EM_JS(size_t, js_width, (const char *text, size_t length), {
  return Module.text.width(HEAPU8.slice(text, text + length));
})
/* clang-format on */

Decoding text_decode(const char *encoding, const char *bytes, size_t *length, char *utf8) {
  int decoded = js_decode(encoding, bytes, *length, utf8);
  if (decoded < 0) return decoded == -1 ? TEXT_UNKNOWN_ENCODING : TEXT_INVALID;
  *length = (size_t)decoded;
  return TEXT_DECODED;
}

char *text_fold(const char *text) {
  return js_fold(text);
}

size_t text_width(const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    if ((unsigned char)text[i] >= 0x80) return js_width(text, length);
  return length;
}

bool text_checksum(const char *bytes, size_t size, FILE *rest, char digits[CHECKSUM_SIZE]) {
  (void)bytes, (void)size, (void)rest, (void)digits;
  return false; /* only the cache needs one, and a page has no cache */
}

void text_free(char *text) {
  free(text);
}
