// Sends requests to a server on loopback at a fixed rate, whether or not it keeps up, and prints
// each one's latency in nanoseconds. That counts from when it was due, so a stall hides nothing.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

enum { CONNECTIONS = 128 };
static const long SECOND = 1000000000;
static const long PATIENCE = 30 * SECOND;
static const char REQUEST[] = "GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n";

static int sockets[CONNECTIONS];

static void require(int holds, const char *what) {
  if (holds) return;
  perror(what);
  exit(1);
}

static long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * SECOND + time.tv_nsec;
}

static void ask(int connection) {
  long length = sizeof REQUEST - 1;
  require(send(sockets[connection], REQUEST, length, MSG_NOSIGNAL) == length, "send");
}

// Counts replies by their last byte, which no header holds.
static int take_replies(int connection) {
  static char input[64 * 1024];
  long length = recv(sockets[connection], input, sizeof input, 0);
  require(length > 0, "recv");
  int replies = 0;
  for (long i = 0; i < length; i++) replies += input[i] == '!';
  return replies;
}

// One request each, so that no connection is still being accepted when the clock starts.
static void connect_all(int port, int epoll) {
  struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  for (int i = 0, on = 1; i < CONNECTIONS; i++) {
    sockets[i] = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(sockets[i], (struct sockaddr *)&address, sizeof address) == 0, "connect");
    setsockopt(sockets[i], IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    epoll_ctl(epoll, EPOLL_CTL_ADD, sockets[i], &(struct epoll_event){EPOLLIN, {.u32 = i}});
    for (ask(i); take_replies(i) == 0;) continue;
  }
}

int main(int argc, char **argv) {
  if (argc != 4) {
    fprintf(stderr, "usage: open-loop PORT REQUESTS_A_SECOND REQUESTS\n");
    return 2;
  }
  long rate = atol(argv[2]), total = atol(argv[3]);
  long *latencies = calloc(total, sizeof *latencies);
  long answered_on[CONNECTIONS] = {0};
  int epoll = epoll_create1(0);
  connect_all(atoi(argv[1]), epoll);

  // It never sleeps, so its own wake-ups add nothing. Request n goes to connection n mod 128.
  long start = now();
  for (long sent = 0, answered = 0; answered < total;) {
    long elapsed = now() - start;
    require(elapsed < total * SECOND / rate + PATIENCE, "no reply");
    if (sent < total && elapsed >= sent * SECOND / rate) ask(sent++ % CONNECTIONS);
    struct epoll_event events[CONNECTIONS];
    for (int left = epoll_wait(epoll, events, CONNECTIONS, 0); left > 0; left--) {
      int connection = events[left - 1].data.u32;
      for (int replies = take_replies(connection); replies > 0; replies--) {
        long request = answered_on[connection]++ * CONNECTIONS + connection;
        latencies[answered++] = now() - start - request * SECOND / rate;
      }
    }
  }
  for (long i = 0; i < total; i++) printf("%ld\n", latencies[i]);
  return 0;
}
