package dev.gyre.web;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.Response;

/** Ends a request with a status. Its message is for the client, and is not logged. */
public class WebException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  /** The status is from 400 to 599. */
  public WebException(int status, String message) {
    super(requireNonNull(message));
    if (status < 400 || status > 599) {
      throw new IllegalArgumentException("The status of an error is from 400 to 599: " + status);
    }
    this.status = status;
  }

  public int status() {
    return status;
  }

  Response toResponse() {
    return Response.text(getMessage() + "\n").withStatus(status);
  }
}
