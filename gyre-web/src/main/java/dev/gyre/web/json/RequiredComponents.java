package dev.gyre.web.json;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;

/** Keeps a number that is missing from becoming a record's 0, and a boolean its false. */
final class RequiredComponents extends JacksonAnnotationIntrospector {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
    return (member.getDeclaringClass().isRecord() && member.getRawType().isPrimitive())
        ? Boolean.TRUE
        : super.hasRequiredMarker(config, member);
  }
}
