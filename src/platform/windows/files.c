#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <io.h>
#include <string.h>

#include "platform/windows/shared.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* A virus scanner, or another run, holds a file for a moment. Excel holds it for good. */
static const double PATIENCE_SECONDS = 1, RETRY_SECONDS = 0.02;

enum { MOST_SPARE_NAMES = 99 };

struct Draft {
  HANDLE file;
  char *target; /* with links resolved; NULL for a device, or once the part has been renamed */
};

static char *failure;

static bool fail(DWORD code) {
  g_free(failure);
  failure = g_strdup(describe_error(code));
  return false;
}

const char *file_failure(void) {
  return failure;
}

/* NULL if it fails. */
static HANDLE open_handle(const char *path, DWORD access, DWORD share, DWORD creation) {
  HANDLE file = CreateFileA(path, access, share, NULL, creation,
                            access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : 0, NULL);
  if (file != INVALID_HANDLE_VALUE) return file;
  DWORD code = GetLastError();
  fail(code);
  SetLastError(code);
  return NULL;
}

static uint64_t join_halves(DWORD high, DWORD low) {
  return (uint64_t)high << 32 | low;
}

bool file_status(const char *path, FileStatus *status) {
  HANDLE file = open_handle(path, 0, SHARE_ALL, OPEN_EXISTING);
  if (!file) return false;
  BY_HANDLE_FILE_INFORMATION found;
  *status = (FileStatus){.kind = FILE_STREAM};
  if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found))
    *status = (FileStatus){
        found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        join_halves(found.nFileSizeHigh, found.nFileSizeLow),
        join_halves(found.nFileIndexHigh, found.nFileIndexLow),
        join_halves(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime),
    };
  CloseHandle(file);
  return true;
}

FILE *file_open(const char *path) {
  HANDLE file = open_handle(path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING);
  return file ? _fdopen(_open_osfhandle((intptr_t)file, _O_RDONLY | _O_BINARY), "rb") : NULL;
}

void folder_list(const char *path, void (*visit)(void *context, const char *name), void *context) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));) visit(context, name);
}

/* For Lua's os.tmpname; 0 if it succeeds. */
int make_temporary(char *path, int size) {
  char folder[MAX_PATH * TEXT_MOST_GROWTH];
  if (size < (int)sizeof folder || !GetTempPathA(sizeof folder, folder)) return 1;
  return GetTempFileNameA(folder, "lua", 0, path) == 0;
}

static char *resolve(const char *path) {
  char resolved[1 << 12];
  HANDLE file = open_handle(path, 0, SHARE_ALL, OPEN_EXISTING);
  DWORD length = file ? GetFinalPathNameByHandleA(file, resolved, sizeof resolved, 0) : 0;
  if (file) CloseHandle(file);
  if (length == 0) length = GetFullPathNameA(path, sizeof resolved, resolved, NULL);
  return g_strdup(length > 0 && length < sizeof resolved ? resolved : path);
}

/* A part has one name and one writer, so the next save takes over what a killed run left, and two
 * runs take turns. Access is denied for a moment while the last writer's part is being removed. */
static HANDLE open_part(const char *target) {
  g_autofree char *part = g_strconcat(target, ".part", NULL);
  for (double deadline = platform_now() + PATIENCE_SECONDS;; platform_sleep(RETRY_SECONDS)) {
    HANDLE file = open_handle(part, GENERIC_WRITE | DELETE, FILE_SHARE_READ, CREATE_ALWAYS);
    bool may_pass = GetLastError() == ERROR_SHARING_VIOLATION ||
                    (GetLastError() == ERROR_ACCESS_DENIED && platform_now() < deadline);
    if (file || !may_pass || platform_interrupted) return file;
  }
}

static HANDLE open_draft(Draft *draft, const char *path) {
  FileStatus status;
  if (file_status(path, &status) && status.kind != FILE_REGULAR) /* it cannot be replaced */
    return open_handle(path, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING);
  g_autofree char *folder = g_path_get_dirname(path);
  if (g_mkdir_with_parents(folder, 0777) != 0 && (errno == ENOTDIR || errno == EACCES)) {
    fail(errno == ENOTDIR ? ERROR_DIRECTORY : ERROR_ACCESS_DENIED);
    return NULL;
  }
  draft->target = resolve(path);
  return open_part(draft->target);
}

Draft *draft_open(const char *path) {
  Draft *draft = g_new0(Draft, 1);
  draft->file = open_draft(draft, path);
  if (draft->file) return draft;
  g_free(draft->target);
  g_free(draft);
  return NULL;
}

bool draft_write(Draft *draft, const void *bytes, size_t size) {
  DWORD count = 0;
  for (size_t sent = 0; sent < size; sent += count)
    if (!WriteFile(draft->file, (const char *)bytes + sent, MIN(size - sent, 1 << 30), &count,
                   NULL))
      return fail(GetLastError());
  return true;
}

/* While it is still open, so that no other run can take the part over first. */
static bool rename_part(Draft *draft, const char *path, bool may_replace) {
  glong length = 0;
  g_autofree gunichar2 *name = g_utf8_to_utf16(path, -1, NULL, &length, NULL);
  size_t name_size = (size_t)length * sizeof *name, size = sizeof(FILE_RENAME_INFO) + name_size;
  g_autofree FILE_RENAME_INFO *request = g_malloc0(size);
  request->ReplaceIfExists = may_replace;
  request->FileNameLength = (DWORD)name_size;
  memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), name, name_size);
  if (!SetFileInformationByHandle(draft->file, FileRenameInfo, request, (DWORD)size))
    return fail(GetLastError());
  g_clear_pointer(&draft->target, g_free);
  return true;
}

/* What cannot replace "game.xlsx" is kept as "game (2).xlsx": it may have taken long to compute. */
static void keep_beside(Draft *draft, DWORD cause) {
  const char *name = strrchr(draft->target, '\\'), *extension = strrchr(name, '.');
  g_autofree char *stem = g_strndup(draft->target, extension ? (gsize)(extension - draft->target)
                                                             : strlen(draft->target));
  for (int number = 2; number <= MOST_SPARE_NAMES; number++) {
    g_autofree char *spare = g_strdup_printf("%s (%d)%s", stem, number, extension ? extension : "");
    if (!rename_part(draft, spare, false)) continue;
    g_free(failure);
    failure = g_strdup_printf("%s. It is unchanged, and the new one is saved beside it as %s",
                              describe_error(cause), strrchr(spare, '\\') + 1);
    return;
  }
  fail(cause);
}

/* Windows gives one code for a file that is in use and for one that may not be changed, so this
 * asks first. */
static DWORD find_obstacle(const char *target) {
  DWORD attributes = GetFileAttributesA(target);
  if (attributes == INVALID_FILE_ATTRIBUTES) return ERROR_SUCCESS;
  if (attributes & FILE_ATTRIBUTE_READONLY) return ERROR_FILE_READ_ONLY;
  HANDLE file = open_handle(target, DELETE, SHARE_ALL, OPEN_EXISTING);
  if (!file) return GetLastError();
  CloseHandle(file);
  return ERROR_SUCCESS;
}

bool draft_finish(Draft *draft) {
  if (!draft->target) return true;
  for (double deadline = platform_now() + PATIENCE_SECONDS;; platform_sleep(RETRY_SECONDS)) {
    DWORD obstacle = find_obstacle(draft->target);
    if (obstacle == ERROR_SUCCESS && rename_part(draft, draft->target, true)) return true;
    if (platform_now() < deadline) continue;
    keep_beside(draft, obstacle == ERROR_SUCCESS ? ERROR_SHARING_VIOLATION : obstacle);
    return false;
  }
}

void draft_close(Draft *draft) {
  FILE_DISPOSITION_INFO removal = {TRUE};
  if (draft->target)
    SetFileInformationByHandle(draft->file, FileDispositionInfo, &removal, sizeof removal);
  CloseHandle(draft->file);
  g_free(draft->target);
  g_free(draft);
}
