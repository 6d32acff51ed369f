/** HTTP/1.1: start at {@link dev.gyre.http.HttpServer} or {@link dev.gyre.http.HttpClient}. */
@NullMarked
package dev.gyre.http;

import org.jspecify.annotations.NullMarked;
