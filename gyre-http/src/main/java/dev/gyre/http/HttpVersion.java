package dev.gyre.http;

/** The version that a message declares. */
public enum HttpVersion {
  HTTP_1_0,
  HTTP_1_1,
  HTTP_2
}
