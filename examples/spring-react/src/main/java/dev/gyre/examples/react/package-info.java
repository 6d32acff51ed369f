/** React, rendered on the server by a Spring Boot application. */
@NullMarked
package dev.gyre.examples.react;

import org.jspecify.annotations.NullMarked;
