#include <glib.h>

#include "platform/platform.h"

Decoding text_decode(const char *encoding, const char *bytes, size_t *length, char *utf8) {
  GIConv converter = g_iconv_open("UTF-8", encoding);
  /* Wine has only the older part of it. */
  if ((intptr_t)converter == -1 && g_ascii_strcasecmp(encoding, "GB18030") == 0)
    converter = g_iconv_open("UTF-8", "GBK");
  if ((intptr_t)converter == -1) return TEXT_UNKNOWN_ENCODING;
  char *end = utf8;
  gsize left = *length, room = TEXT_MOST_GROWTH * left;
  bool is_valid = g_iconv(converter, (char **)&bytes, &left, &end, &room) != (gsize)-1;
  g_iconv(converter, NULL, NULL, &end, &room); /* a last letter that was waiting for an accent */
  g_iconv_close(converter);
  *length = (size_t)(end - utf8);
  return is_valid ? TEXT_DECODED : TEXT_INVALID;
}

char *text_fold(const char *text) {
  if (!g_utf8_validate(text, -1, NULL)) return NULL;
  g_autofree char *folded = g_utf8_casefold(text, -1);
  return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

size_t text_width(const char *text, size_t length) {
  if (!g_utf8_validate_len(text, length, NULL)) return length;
  size_t cells = 0;
  for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    if (!g_unichar_iszerowidth(c)) cells += g_unichar_iswide(c) ? 2 : 1;
  }
  return cells;
}

bool text_checksum(const char *bytes, size_t size, FILE *rest, char digits[CHECKSUM_SIZE]) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, (const guchar *)bytes, (gssize)size);
  guchar piece[1 << 14];
  while (rest && !feof(rest) && !ferror(rest))
    g_checksum_update(checksum, piece, (gssize)fread(piece, 1, sizeof piece, rest));
  g_strlcpy(digits, g_checksum_get_string(checksum), CHECKSUM_SIZE);
  return true;
}

void text_free(char *text) {
  g_free(text);
}
