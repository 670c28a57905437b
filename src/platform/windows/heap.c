/* Windows has no fork, so this does the part of it that workers need.
 *
 * Lua, the bindings and the kernels allocate from one range of addresses, the same in every process
 * (tools/windows/heap.mk). A new process that maps a copy of that range, and takes a copy of their
 * static variables, has every closure and model at the address where it was. It does not get the
 * stack, open files, or what cairo and GLib hold, and it uses none of them. */
#include <string.h>

#include "platform/windows/shared.h"

/* Far above the addresses that Windows hands out by itself. */
#define HEAP_ADDRESS ((char *)0x200000000000) /* NOLINT(performance-no-int-to-ptr) */

enum { GRANULE_BYTES = 1 << 16 }; /* the allocator asks for multiples of this, as views need */

/* The heap is [start, end). In a worker, the part below `own` is a view of the snapshot. */
static char *start, *own, *end;

/* After a snapshot's heap come the statics; this stands in a granule of its own before both. */
typedef struct {
  size_t heap_size;
  const void *heap, *program, *library; /* addresses that must be the same in the worker */
} Header;

void *dlmalloc(size_t size);

/* As many addresses as there could ever be memory for. */
static char *reserve(char *address) {
  MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return VirtualAlloc(address, memory.ullTotalPageFile, MEM_RESERVE, PAGE_READWRITE);
}

/* The allocator's sbrk. */
void *heap_extend(ptrdiff_t size) {
  if (!start) start = own = end = reserve(HEAP_ADDRESS);
  if (!start) start = own = end = reserve(NULL); /* all but workers can do with any address */
  bool is_done = size == 0;
  if (size > 0) is_done = VirtualAlloc(end, (size_t)size, MEM_COMMIT, PAGE_READWRITE) != NULL;
  if (size < 0 && end + size >= own) is_done = VirtualFree(end + size, (size_t)-size, MEM_DECOMMIT);
  if (!is_done) return INVALID_HANDLE_VALUE;
  end += size;
  return end - size;
}

char *heap_strdup(const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = dlmalloc(size);
  return copy ? memcpy(copy, text, size) : NULL;
}

/* The addresses pass through volatiles, or the compiler would take each mark for one byte. */
static char *volatile const STATICS[][2] = {{&first_data, &last_data}, {&first_bss, &last_bss}};

static size_t statics_size(int part) {
  return (size_t)(STATICS[part][1] - STATICS[part][0]);
}

HANDLE heap_snapshot(void) {
  Header header = {(size_t)(end - start), start, &first_data, stdout};
  size_t size = GRANULE_BYTES + header.heap_size + statics_size(0) + statics_size(1);
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
  HANDLE snapshot = CreateFileMappingA(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE,
                                       (DWORD)(size >> 32), (DWORD)size, NULL);
  char *view = snapshot ? MapViewOfFile(snapshot, FILE_MAP_WRITE, 0, 0, 0) : NULL;
  if (!view) {
    if (snapshot) CloseHandle(snapshot);
    return NULL;
  }
  memcpy(view, &header, sizeof header);
  memcpy(view + GRANULE_BYTES, start, header.heap_size);
  char *statics = view + GRANULE_BYTES + header.heap_size;
  memcpy(statics, STATICS[0][0], statics_size(0));
  memcpy(statics + statics_size(0), STATICS[1][0], statics_size(1));
  UnmapViewOfFile(view);
  return snapshot;
}

/* Copy on write, so that workers share what they only read. */
static bool map_heap(HANDLE snapshot, size_t size) {
  start = MapViewOfFileEx(snapshot, FILE_MAP_COPY, 0, GRANULE_BYTES, size, HEAP_ADDRESS);
  own = end = start ? reserve(start + size) : NULL;
  return own != NULL;
}

bool heap_restore(HANDLE snapshot) {
  const Header *header = MapViewOfFile(snapshot, FILE_MAP_READ, 0, 0, 0);
  if (!header || header->heap != HEAP_ADDRESS || header->program != &first_data ||
      header->library != stdout || !map_heap(snapshot, header->heap_size))
    return false;
  const char *statics = (const char *)header + GRANULE_BYTES + header->heap_size;
  memcpy(STATICS[0][0], statics, statics_size(0));
  memcpy(STATICS[1][0], statics + statics_size(0), statics_size(1));
  UnmapViewOfFile(header);
  return true;
}
