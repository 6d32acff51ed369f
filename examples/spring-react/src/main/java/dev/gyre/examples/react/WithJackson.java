package dev.gyre.examples.react;

import dev.gyre.node.Converter;
import java.lang.reflect.Type;
import tools.jackson.databind.json.JsonMapper;

/** Gives this application's records the same form in JavaScript as in its JSON. */
record WithJackson(JsonMapper mapper) implements Converter {
  @Override
  public boolean handles(Class<?> type) {
    return type.isRecord() && type.getPackageName().equals(WithJackson.class.getPackageName());
  }

  @Override
  public Object toData(Object value) {
    return mapper.convertValue(value, Object.class);
  }

  @Override
  public Object fromData(Object data, Type type) {
    return mapper.convertValue(data, mapper.constructType(type));
  }
}
