/* Prints the C file behind src/bind/embedded.h, for the files named.
 *
 * A compiler reads a string far faster than a list of numbers, but need not take a long one. So a
 * file is an array of rows, which its strings fill exactly: C then leaves out their closing zeros.
 */
#include <stdio.h>
#include <stdlib.h>

enum { ROW_BYTES = 250 };

static void print_byte(int byte) {
  if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\' || byte == '?')
    printf("\\%03o", (unsigned)byte);
  else
    putchar(byte);
}

static void print_file(const char *path, int number) {
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(EXIT_FAILURE);
  }
  size_t size = 0;
  printf("static const char file%d[][%d] = {\"", number, ROW_BYTES);
  for (int byte; (byte = getc(file)) != EOF;) {
    print_byte(byte);
    if (++size % ROW_BYTES == 0) fputs("\",\n\"", stdout);
  }
  printf("\"};\n#define SIZE%d %zu\n", number, size);
  fclose(file);
}

int main(int count, char **paths) {
  puts("#include \"bind/embedded.h\"");
  for (int i = 1; i < count; i++) print_file(paths[i], i);
  puts("const EmbeddedFile embedded_files[] = {");
  for (int i = 1; i < count; i++)
    printf("{\"%s\", (const char *)&file%d, SIZE%d},\n", paths[i], i, i);
  puts("{0}};");
  return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
