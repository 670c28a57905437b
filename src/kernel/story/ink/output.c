#include "kernel/story/ink/output.h"

#include <string.h>

#include "kernel/story/ink/calls.h"
#include "kernel/story/ink/value.h"

static bool is_text(uint32_t kind) {
  return kind <= INK_NEWLINE_PIECE;
}

static bool is_barrier(uint32_t kind) {
  return kind >= INK_STRING_PIECE;
}

static void append(InkRunner *runner, InkPieceKind kind, InkValue text) {
  if (runner->piece_count < INK_MOST_PIECES)
    runner->pieces[runner->piece_count++] = (InkPiece){kind, text};
  else
    ink_stop(runner, INK_RAN_AWAY, "the text goes on without a choice or an end");
}

/* The position after the last piece whose kind is among the bits of `kinds`, or 0. */
static uint32_t after_last(InkRunner *runner, unsigned kinds) {
  uint32_t at = runner->piece_count;
  while (at > 0 && !(kinds >> runner->pieces[at - 1].kind & 1)) at--;
  runner->work_left -= runner->piece_count - at;
  return at;
}

static void remove_from(InkRunner *runner, uint32_t first, unsigned kinds) {
  uint32_t kept = first;
  for (uint32_t at = first; at < runner->piece_count; at++)
    if (!(kinds >> runner->pieces[at].kind & 1)) runner->pieces[kept++] = runner->pieces[at];
  runner->piece_count = kept;
}

enum {
  WORDS = 1 << INK_WORDS_PIECE,
  BLANK = 1 << INK_BLANK_PIECE,
  NEWLINE = 1 << INK_NEWLINE_PIECE,
  GLUE = 1 << INK_GLUE_PIECE,
  STRING = 1 << INK_STRING_PIECE,
  BARRIERS = STRING | 1 << INK_TAG_PIECE | 1 << INK_TAG_END_PIECE,
};

static bool is_last(InkRunner *runner, InkPieceKind kind, unsigned among) {
  uint32_t at = after_last(runner, among | 1 << kind);
  return at > 0 && runner->pieces[at - 1].kind == kind;
}

static bool is_glued(InkRunner *runner) {
  return is_last(runner, INK_GLUE_PIECE, STRING | NEWLINE);
}

/* Whether the story is in a function that has no words yet, outside any string of its own. */
static bool is_function_silent(InkRunner *runner) {
  const InkCell *frame = ink_frame(runner);
  if (!frame || frame->value.type == INK_VOID) return false;
  return runner->open_strings == 0 || after_last(runner, STRING) <= frame->value.number;
}

static void write_newline(InkRunner *runner) {
  if (is_glued(runner) || is_function_silent(runner)) return;
  /* In the story's own text, a line of nothing but blanks is still a line. */
  unsigned content = WORDS | BARRIERS | (runner->open_strings == 0 ? BLANK : 0);
  if (runner->piece_count > 0 && !is_last(runner, INK_NEWLINE_PIECE, content))
    append(runner, INK_NEWLINE_PIECE, ink_string("\n", 1));
}

static void write_within_line(InkRunner *runner, const char *chars, size_t length) {
  size_t blanks = 0;
  while (blanks < length && (chars[blanks] == ' ' || chars[blanks] == '\t')) blanks++;
  if (blanks < length) {
    if (is_glued(runner)) remove_from(runner, after_last(runner, BARRIERS | NEWLINE), GLUE);
    if (is_function_silent(runner)) ink_functions_have_spoken(runner);
  }
  append(runner, blanks < length ? INK_WORDS_PIECE : INK_BLANK_PIECE, ink_string(chars, length));
}

void ink_write(InkRunner *runner, InkValue text) {
  const char *rest = text.chars, *end = rest + text.id;
  ink_spend(runner, text.id);
  do {
    const char *newline = memchr(rest, '\n', end - rest);
    if (newline != rest) write_within_line(runner, rest, (newline ? newline : end) - rest);
    if (!newline) break;
    write_newline(runner);
    rest = newline + 1;
  } while (rest < end && runner->work_left > 0);
}

void ink_write_sign(InkRunner *runner, InkPieceKind kind) {
  if (kind == INK_GLUE_PIECE) {
    uint32_t at = after_last(runner, WORDS | BARRIERS);
    while (at < runner->piece_count && runner->pieces[at].kind != INK_NEWLINE_PIECE) at++;
    remove_from(runner, at, BLANK | NEWLINE);
  }
  runner->open_strings += kind == INK_STRING_PIECE;
  append(runner, kind, ink_string("", 0));
}

/* Copies the text of the pieces from `first` on, if `chars` is not NULL; returns its length. */
static size_t gather(const InkRunner *runner, uint32_t first, char *chars) {
  size_t length = 0;
  bool is_in_tag = false;
  for (uint32_t at = first; at < runner->piece_count; at++) {
    const InkPiece *piece = &runner->pieces[at];
    if (is_barrier(piece->kind)) is_in_tag = piece->kind == INK_TAG_PIECE;
    if (is_in_tag || !is_text(piece->kind)) continue;
    if (chars) memcpy(chars + length, piece->text.chars, piece->text.id);
    length += piece->text.id;
  }
  return length;
}

InkValue ink_close_string(InkRunner *runner) {
  uint32_t first = after_last(runner, STRING);
  if (first == 0) return ink_stop(runner, INK_FAULTED, "a string ends that never began");
  char *chars = ink_allocate(runner, gather(runner, first, NULL));
  InkValue string = chars ? ink_string(chars, gather(runner, first, chars)) : ink_string("", 0);
  runner->piece_count = first - 1;
  runner->open_strings--;
  return string;
}

void ink_trim_function(InkRunner *runner, const InkCell *frame) {
  uint32_t first = after_last(runner, WORDS);
  if (frame->value.type != INK_VOID && frame->value.number > first) first = frame->value.number;
  if (first < runner->piece_count) remove_from(runner, first, BLANK | NEWLINE);
}
