package dev.gyre.node.resolver;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a program's modules come from, and how they are loaded.
 *
 * @param packageRoots absolute folders of packages, searched after the node_modules above a module
 * @param classPath whose resources and WebJars appear as {@link ClassPathFiles} describes
 * @param flags Node's options by long name, such as "--import", each with the values it was given
 */
public record ModuleOptions(
    List<Path> packageRoots, @Nullable Resources classPath, Map<String, List<String>> flags) {
  public static final ModuleOptions DEFAULT = new ModuleOptions(List.of(), null, Map.of());
}
