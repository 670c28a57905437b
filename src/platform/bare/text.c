/* Without Unicode's tables: no other encodings, letter case for ASCII only, and rough widths. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "platform/platform.h"

Decoding text_decode(const char *encoding, const char *bytes, size_t *length, char *utf8) {
  (void)encoding, (void)bytes, (void)length, (void)utf8;
  return TEXT_UNKNOWN_ENCODING;
}

char *text_fold(const char *text) {
  size_t size = strlen(text) + 1;
  char *folded = malloc(size);
  for (size_t i = 0; folded && i < size; i++) folded[i] = (char)tolower((unsigned char)text[i]);
  return folded;
}

/* A character's first byte says enough: from U+3000 on, nearly all are wide. */
size_t text_width(const char *text, size_t length) {
  size_t cells = 0;
  for (size_t i = 0; i < length; i++) {
    unsigned char byte = (unsigned char)text[i];
    cells += byte >= 0xe3 ? 2 : (byte & 0xc0) != 0x80;
  }
  return cells;
}

bool text_checksum(const char *bytes, size_t size, FILE *rest, char digits[CHECKSUM_SIZE]) {
  (void)bytes, (void)size, (void)rest, (void)digits;
  return false;
}

void text_free(char *text) {
  free(text);
}
