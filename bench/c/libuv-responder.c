// Answers each read with a fixed HTTP reply, as TcpResponder.java does. It parses nothing.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

static char reply[] =
    "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 13\r\n\r\nHello, World!";
static char input[64 * 1024];

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
  *buffer = uv_buf_init(input, sizeof input);
}

static void free_handle(uv_handle_t *handle) { free(handle); }

static void free_write(uv_write_t *request, int status) { free(request); }

static void on_read(uv_stream_t *client, ssize_t count, const uv_buf_t *buffer) {
  if (count < 0) uv_close((uv_handle_t *)client, free_handle);
  if (count <= 0) return;

  // libuv's cheapest way: a write request is allocated only for what does not fit at once.
  uv_buf_t rest = uv_buf_init(reply, sizeof reply - 1);
  int written = uv_try_write(client, &rest, 1);
  if (written == (int)rest.len) return;
  if (written > 0) rest = uv_buf_init(reply + written, rest.len - written);
  uv_write_t *request = malloc(sizeof *request);
  if (uv_write(request, client, &rest, 1, free_write) != 0) free(request);
}

static void on_connection(uv_stream_t *server, int status) {
  if (status < 0) return;
  uv_tcp_t *client = malloc(sizeof *client);
  uv_tcp_init(server->loop, client);
  if (uv_accept(server, (uv_stream_t *)client) != 0) {
    uv_close((uv_handle_t *)client, free_handle);
    return;
  }
  uv_tcp_nodelay(client, 1);
  uv_read_start((uv_stream_t *)client, lend_buffer, on_read);
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: libuv-responder PORT\n");
    return 2;
  }
  signal(SIGPIPE, SIG_IGN);
  struct sockaddr_in address;
  uv_tcp_t server;
  uv_ip4_addr("127.0.0.1", atoi(argv[1]), &address);
  uv_tcp_init(uv_default_loop(), &server);
  int error = uv_tcp_bind(&server, (const struct sockaddr *)&address, 0);
  if (error == 0) error = uv_listen((uv_stream_t *)&server, 511, on_connection);
  if (error != 0) {
    fprintf(stderr, "cannot listen on port %s: %s\n", argv[1], uv_strerror(error));
    return 1;
  }
  return uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}
