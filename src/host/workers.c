/* Worker processes. They are forked, because a designer's closure cannot move to another Lua state.
 *
 * Of n workers, each computes every nth block into a column and writes it to its own pipe. The
 * parent reads them in order, so a full pipe holds a worker back and memory stays bounded.
 *
 * A worker reports nothing but success. If its block raises an error or prints, it hands the block
 * back, and the parent does it again itself: messages then come out as they would with one job. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bind/bind.h"

#define POOL "sandbox.Pool"

enum { MOST_WORKERS = 256, PIPE_BYTES = 1 << 20, POLL_MILLISECONDS = 50 };

typedef struct {
  int count, next;
  Column *buffer;
  pid_t workers[MOST_WORKERS];
  struct pollfd pipes[MOST_WORKERS];
} Pool;

static bool in_worker;

/* The arguments of `start`. */
enum { JOBS = 1, FIRST, LAST, WORK, BUFFER };

static void send_all(int pipe, const void *bytes, size_t size) {
  for (size_t sent = 0; sent < size;) {
    ssize_t count = write(pipe, (const char *)bytes + sent, size - sent);
    if (count < 0 && errno != EINTR) _exit(1);
    if (count > 0) sent += (size_t)count;
  }
}

static _Noreturn void serve(lua_State *L, const Pool *pool, int pipe, pid_t parent) {
  in_worker = true;
  signal(SIGINT, SIG_IGN); /* the parent decides what Ctrl-C means */
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  int printed = memfd_create("printed", 0);
  dup2(printed, STDOUT_FILENO);
  dup2(printed, STDERR_FILENO);

  char is_done = true;
  lua_Integer block = lua_tointeger(L, FIRST) + pool->count;
  for (; is_done && block <= lua_tointeger(L, LAST); block += lua_tointeger(L, JOBS)) {
    lua_pushvalue(L, WORK);
    lua_pushinteger(L, block);
    bool has_failed = lua_pcall(L, 1, 0, 0) != LUA_OK;
    fflush(NULL);
    is_done = (char)(!has_failed && lseek(printed, 0, SEEK_CUR) == 0);
    send_all(pipe, &is_done, 1);
    if (is_done) send_all(pipe, pool->buffer->values, pool->buffer->length * sizeof(double));
  }
  for (;;) pause(); /* so that a closed pipe always means a death */
}

static int stop(lua_State *L) {
  Pool *pool = luaL_checkudata(L, 1, POOL);
  for (int i = 0; i < pool->count; i++)
    if (pool->workers[i] > 0) kill(pool->workers[i], SIGKILL);
  for (int i = 0; i < pool->count; i++) {
    close(pool->pipes[i].fd);
    while (pool->workers[i] > 0 && waitpid(pool->workers[i], NULL, 0) < 0 && errno == EINTR) {
    }
  }
  pool->count = 0;
  return 0;
}

static bool add_worker(lua_State *L, Pool *pool) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return false;
  fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
  pid_t parent = getpid(), worker = fork();
  if (worker == 0) serve(L, pool, ends[1], parent);
  close(ends[1]);
  pool->workers[pool->count] = worker;
  pool->pipes[pool->count++] = (struct pollfd){.fd = ends[0]};
  return worker > 0;
}

static int start(lua_State *L) {
  lua_Integer jobs = luaL_checkinteger(L, JOBS);
  Column *buffer = column_check(L, BUFFER);
  Pool *pool = bind_allocate(L, 1, sizeof *pool);
  luaL_argcheck(L, jobs >= 1 && jobs <= MOST_WORKERS, JOBS, "out of range");
  luaL_setmetatable(L, POOL);
  pool->buffer = buffer;
  fflush(NULL); /* or each worker would print it again */
  bool has_started = true;
  while (has_started && pool->count < jobs) has_started = add_worker(L, pool);
  if (has_started && !bind_interrupted) return 1;
  lua_replace(L, 1);
  return stop(L);
}

static int report_death(lua_State *L, Pool *pool, int worker) {
  int status = 0;
  kill(pool->workers[worker], SIGKILL);
  waitpid(pool->workers[worker], &status, 0);
  pool->workers[worker] = 0;
  const char *cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the model ended it";
  return luaL_error(L, "a worker process died (%s), so there is no result", cause);
}

/* Watches the other workers meanwhile, so that a death is seen at once. */
static void receive_all(lua_State *L, Pool *pool, void *bytes, size_t size) {
  for (int i = 0; i < pool->count; i++) pool->pipes[i].events = i == pool->next ? POLLIN : 0;
  const struct pollfd *pipe = &pool->pipes[pool->next];
  for (size_t received = 0; received < size;) {
    if (bind_interrupted) luaL_error(L, "interrupted");
    if (poll(pool->pipes, (nfds_t)pool->count, POLL_MILLISECONDS) <= 0) continue;
    for (int i = 0; i < pool->count; i++)
      if (pool->pipes[i].revents & ~POLLIN) report_death(L, pool, i);
    ssize_t count = read(pipe->fd, (char *)bytes + received, size - received);
    if (count > 0) received += (size_t)count;
  }
}

static int receive(lua_State *L) {
  Pool *pool = luaL_checkudata(L, 1, POOL);
  char is_done = false;
  if (pool->count > 0) receive_all(L, pool, &is_done, 1);
  if (!is_done) return stop(L);
  receive_all(L, pool, pool->buffer->values, pool->buffer->length * sizeof(double));
  pool->next = (pool->next + 1) % pool->count;
  lua_pushboolean(L, true);
  return 1;
}

static int is_worker(lua_State *L) {
  lua_pushboolean(L, in_worker);
  return 1;
}

int luaopen_sandbox_workers(lua_State *L) {
  static const luaL_Reg functions[] = {{"start", start},         {"receive", receive},
                                       {"is_worker", is_worker}, {"__close", stop},
                                       {"__gc", stop},           {NULL, NULL}};
  return bind_class(L, POOL, functions);
}
