package dev.gyre.web.json;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.Body;
import dev.gyre.http.Response;
import dev.gyre.loop.Promise;
import dev.gyre.web.WebException;
import dev.gyre.web.WebRequest;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes JSON bodies. It is immutable, and safe to share between loops. */
public final class Json {
  private static final Pattern MEDIA_TYPE = Pattern.compile("application/(.+\\+)?json");
  private static final Response OK = Response.json("");

  private final ObjectMapper mapper;

  private Json(ObjectMapper mapper) {
    this.mapper = mapper;
  }

  /**
   * With a mapper that loses nothing silently. It refuses a repeated or unknown field, and a
   * fraction for a whole number. Each component of a record is required, unless it is an Optional.
   */
  public static Json create() {
    return of(
        JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .annotationIntrospector(new RequiredComponents())
            .build());
  }

  @SuppressWarnings("exports") // Whoever has a mapper reads Jackson's module.
  public static Json of(ObjectMapper mapper) {
    return new Json(requireNonNull(mapper));
  }

  /** 200, with the value as JSON. */
  public Response response(Object value) {
    return OK.withBody(Body.of(mapper.writeValueAsBytes(value)));
  }

  /** For an event or a WebSocket's message. */
  public String text(Object value) {
    return mapper.writeValueAsString(value);
  }

  /**
   * The request's body, up to the server's limit on bodies. Bad input is a 400 that names the
   * field. A Content-Type that is not JSON is a 415, so that another site's form cannot post here.
   */
  public <T> Promise<T> read(WebRequest request, Class<T> type) {
    return read(request, mapper.readerFor(type));
  }

  /** As {@link #read(WebRequest, Class)}, for a type such as a list of records. */
  @SuppressWarnings("exports") // As above.
  public <T> Promise<T> read(WebRequest request, TypeReference<T> type) {
    return read(request, mapper.readerFor(type));
  }

  private static <T> Promise<T> read(WebRequest request, ObjectReader reader) {
    if (!MEDIA_TYPE.matcher(request.mediaType()).matches()) {
      throw new WebException(415, "The Content-Type must be application/json");
    }
    return request
        .http()
        .bytes()
        .then(
            bytes -> {
              try {
                return Optional.<T>ofNullable(reader.readValue(bytes))
                    .orElseThrow(() -> new WebException(400, "The body cannot be null"));
              } catch (JacksonException fault) {
                throw Complaints.about(fault);
              }
            });
  }
}
