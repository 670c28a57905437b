/* How a binding offers a kernel to the experiments. */
#pragma once

#include "bind/bind.h"
#include "kernel/batch.h"

typedef struct {
  KernelRun *run;
  void *data;                  /* passed to `run` */
  void (*release)(void *data); /* NULL, or called once Lua is done with the kernel */
} Kernel;

/* Pushes a kernel. Push it before its data is filled in, so that an error cannot leak that. Its one
 * user value keeps whatever it needs from Lua: memory from bind_allocate, designers' functions. */
Kernel *kernel_push(lua_State *L, Kernel kernel);

/* The data of the kernel at `index`, which must be one that runs through `run`. */
void *kernel_check(lua_State *L, int index, KernelRun *run);

/* Names a run of slots, as in KERNEL_SLOTS(L, "knobs", [FLOW_LAG] = "lag", ...): the module on top
 * of the stack gains that list, which the kernel's Lua side checks its own against as it loads. */
#define KERNEL_SLOTS(L, field, ...) kernel_name_slots(L, field, (const char *[]){__VA_ARGS__, NULL})
void kernel_name_slots(lua_State *L, const char *field, const char *const *names);

/* Calls `body` in protected mode, with `argument` as a light userdata at index 1 and the kernel's
 * user value at index 2. It is the way from a running kernel back into Lua: `body` may raise, and
 * then this returns BATCH_FAILED with the message in the batch. The stream behind rng_push may be
 * overwritten, as it is put back after every batch. */
BatchStatus kernel_call(Batch *batch, lua_CFunction body, void *argument);

/* Runs a batch from a binding. `handler` is the index of the message handler for kernel_call, or 0
 * for none. Sets the batch's `host` and `interrupted`. */
BatchStatus kernel_run(lua_State *L, int kernel, int handler, Batch *batch);

/* Sets aside room for the next batch's cases in the job at `index`, for the caller to fill. */
Setting *job_reserve(lua_State *L, int index, size_t case_count, size_t width);
