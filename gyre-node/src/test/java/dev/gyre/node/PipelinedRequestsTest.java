package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Node takes every pipelined request that it has read. Gyre's servers have a limit. */
class PipelinedRequestsTest {
  private static final String SERVER =
      """
      const held = [];
      const server = require('http').createServer((request, response) => held.push(response));
      const connect = (requests) => {
        const socket = new (require('stream').Duplex)({ read() {}, write: (_, __, done) => done() });
        server.emit('connection', socket);
        socket.push('GET / HTTP/1.1\\r\\nHost: a\\r\\n\\r\\n'.repeat(requests));
        return socket;
      };
      const takenAfter = async (action) => {
        const before = held.length;
        action();
        await new Promise(setImmediate);
        return held.length - before;
      };
      """;

  @Test
  void pastTheLimitClientsAreServedOneAtATimeUntilThereIsRoom() {
    String story =
        """
        (async () => {
          let crowd;
          return String([
            await takenAfter(() => (crowd = Array.from({ length: 32 }, () => connect(129)))),
            await takenAfter(() => connect(300)),
            await takenAfter(() => held.at(-1).end()),
            await takenAfter(() => held[0].end()),
            await takenAfter(() => connect(300)),
            await takenAfter(() => crowd.slice(0, 3).forEach((socket) => socket.destroy())),
            await takenAfter(() => connect(300)),
          ]);
        })()
        """;
    try (var node = NodeRuntime.builder().start()) {
      assertThat(node.eval(SERVER + story, String.class).join())
          .isEqualTo(32 + 4096 + ",1,1,0,2,0,256");
    }
  }
}
