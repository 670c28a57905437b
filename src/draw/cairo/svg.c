#include "draw/cairo/svg.h"

#include <string.h>

static void replace_all(GString *text, const char *pattern, const char *replacement) {
  GRegex *regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  char *replaced = g_regex_replace(regex, text->str, (gssize)text->len, 0, replacement, 0, NULL);
  g_string_assign(text, replaced);
  g_free(replaced);
  g_regex_unref(regex);
}

/* Every document calls its first glyph "glyph0-0", and ids are shared by a whole HTML page. */
static void prefix_ids(GString *svg) {
  char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, svg->str, (gssize)svg->len);
  char *replacement = g_strdup_printf("\\0p%.8s-", digest);
  replace_all(svg, " id=\"|href=\"#|url\\(#", replacement);
  g_free(replacement);
  g_free(digest);
}

static void insert_title(GString *svg, const char *title) {
  const char *root = strstr(svg->str, "<svg");
  const char *end = root == NULL ? NULL : strchr(root, '>');
  if (end != NULL) {
    char *element = g_markup_printf_escaped("\n<title>%s</title>", title);
    g_string_insert(svg, end + 1 - svg->str, element);
    g_free(element);
  }
}

void svg_tidy(GString *svg, const char *title) {
  /* This id counts the surfaces that the process has made, and nothing refers to it. */
  replace_all(svg, " id=\"surface[0-9]+\"", "");
  prefix_ids(svg);
  insert_title(svg, title);
}
