// libuv's side of Operations.java, which describes the work and the protocol.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static uv_loop_t *loop;
static long stats_left;

static void never(uv_timer_t *timer) { abort(); }

// The handles are made and closed outside the measured time, which favours libuv.
static uint64_t timers(long count, long batch) {
  uv_timer_t *armed = calloc(batch, sizeof *armed);
  for (long i = 0; i < batch; i++) uv_timer_init(loop, &armed[i]);
  uint64_t start = uv_hrtime();
  for (long done = 0; done < count; done += batch) {
    for (long i = 0; i < batch; i++) uv_timer_start(&armed[i], never, 60000 + i * 7919 % 1000, 0);
    for (long i = 0; i < batch; i++) uv_timer_stop(&armed[i]);
  }
  uint64_t spent = uv_hrtime() - start;
  for (long i = 0; i < batch; i++) uv_close((uv_handle_t *)&armed[i], NULL);
  uv_run(loop, UV_RUN_DEFAULT);
  free(armed);
  return spent;
}

static void on_stat(uv_fs_t *request) {
  if (request->result != 0) abort();
  uv_fs_req_cleanup(request);
  if (--stats_left > 0) uv_fs_stat(loop, request, "/", on_stat);
}

static uint64_t stats(long count) {
  uv_fs_t request;
  uint64_t start = uv_hrtime();
  stats_left = count;
  uv_fs_stat(loop, &request, "/", on_stat);
  uv_run(loop, UV_RUN_DEFAULT);
  return uv_hrtime() - start;
}

int main(void) {
  loop = uv_default_loop();
  char name[16];
  long count, batch;
  while (scanf("%15s %ld %ld", name, &count, &batch) == 3) {
    if (strcmp(name, "timers") != 0 && strcmp(name, "stat") != 0) {
      fprintf(stderr, "libuv has no work named %s\n", name);
      return 2;
    }
    printf("%" PRIu64 "\n", strcmp(name, "stat") == 0 ? stats(count) : timers(count, batch));
    fflush(stdout);
  }
  return 0;
}
