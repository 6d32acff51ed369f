package dev.gyre.faults;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;

/** One blocking connection to loopback. It shares no code with what it tests. */
final class Client implements AutoCloseable {
  private static final String LENGTH = "content-length: ";

  final Socket socket = new Socket();
  private final InputStream input;

  Client(int port) throws IOException {
    try {
      // Small, so that a client that does not read soon holds its server back.
      socket.setReceiveBufferSize(4096);
      socket.setTcpNoDelay(true);
      socket.connect(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
      input = new BufferedInputStream(socket.getInputStream(), 256);
    } catch (IOException refused) {
      socket.close();
      throw refused;
    }
  }

  static String request(String path, String... fields) {
    return "GET " + path + " HTTP/1.1\r\nHost: faults\r\n" + String.join("", fields) + "\r\n";
  }

  /** A whole exchange on a connection of its own, which the server closes. */
  static String once(int port, String path) throws IOException {
    try (var client = new Client(port)) {
      client.send(request(path, "Connection: close\r\n"));
      String body = client.response();
      return body + new String(client.input.readAllBytes(), US_ASCII);
    }
  }

  String get(String path) throws IOException {
    send(request(path));
    return response();
  }

  void send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(US_ASCII));
  }

  /** The body of a 200. */
  String response() throws IOException {
    String status = line();
    if (!status.startsWith("HTTP/1.1 200 ")) {
      throw new AssertionError("The server answered " + status);
    }
    int length = 0;
    for (String field = line(); !field.isEmpty(); field = line()) {
      if (field.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
        length = Integer.parseInt(field.substring(LENGTH.length()));
      }
    }
    byte[] body = input.readNBytes(length);
    if (body.length < length) {
      throw new AssertionError("The body was cut short");
    }
    return new String(body, US_ASCII);
  }

  void reset() throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private String line() throws IOException {
    var line = new StringBuilder();
    for (int next = input.read(); next != '\n'; next = input.read()) {
      if (next < 0) {
        throw new EOFException("The server closed the connection");
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }
}
