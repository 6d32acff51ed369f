package dev.gyre.web;

import dev.gyre.http.Reply;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.fs.AsyncFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Serves the files of a folder, for a route that ends in {@code /*}. A folder's page is its {@code
 * index.html}. Hidden files are a 404, as is a link that leads out of the folder.
 *
 * {@snippet :
 * router.get("/assets/*", StaticFiles.in(Path.of("public")));
 * }
 */
public final class StaticFiles implements Endpoint {
  private interface Search {
    /** It blocks. */
    Found find(EventLoop loop, AsyncFiles files, List<String> names) throws Exception;
  }

  /** Not hidden, and without what Windows takes for a separator, a drive or a second spelling. */
  private static final Pattern PUBLIC_NAME =
      Pattern.compile("\\.well-known|(?!\\.)[^\\\\:\\p{Cntrl}]+(?<![. ])");

  private final Search search;
  private final String cacheControl;

  private StaticFiles(Search search, String cacheControl) {
    this.search = search;
    this.cacheControl = cacheControl;
  }

  /**
   * For a folder of the file system.
   *
   * @throws IllegalArgumentException if there is no such folder
   */
  public static StaticFiles in(Path folder) {
    Path absolute = folder.toAbsolutePath();
    if (!Files.isDirectory(absolute)) {
      throw new IllegalArgumentException("There is no folder " + absolute);
    }
    return new StaticFiles((_, files, names) -> DiskAsset.find(files, absolute, names), "no-cache");
  }

  /** For a folder of the calling thread's class path, such as {@code "public"}. */
  public static StaticFiles onClassPath(String folder) {
    String name = folder.replaceAll("^/+|/+$", "");
    if (!Arrays.stream(name.split("/", -1)).allMatch(PUBLIC_NAME.asMatchPredicate())) {
      throw new IllegalArgumentException(
          "Name a folder within the class path, not \"" + folder + "\"");
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return new StaticFiles(
        (loop, files, names) -> ClassPathAsset.find(loop, files, loader, name, names), "no-cache");
  }

  /** Lets clients use a file for this long without asking. By default they ask each time. */
  public StaticFiles withMaxAge(Duration age) {
    if (age.isNegative()) {
      throw new IllegalArgumentException("An age cannot be negative: " + age);
    }
    return new StaticFiles(search, "max-age=" + age.toSeconds());
  }

  @Override
  public Reply handle(WebRequest request) {
    List<String> names = new ArrayList<>(request.rest());
    if (!names.stream().allMatch(PUBLIC_NAME.asMatchPredicate())) {
      throw notFound();
    }
    boolean asksForFolder = request.http().path().endsWith("/");
    if (asksForFolder) {
      names.add("index.html");
    } else if (names.isEmpty()) {
      return toFolder(request.http());
    }
    EventLoop loop = request.loop();
    AsyncFiles files = loop.files();
    Promise<Found> searched = loop.queueWork(() -> search.find(loop, files, names));
    return Reply.when(
        searched.then(
            found -> {
              if (found instanceof Asset asset) {
                return new AssetResponse(request.headers(), asset)
                    .with(MediaTypes.ofFile(names.getLast()), cacheControl);
              }
              if (found == Found.Other.FOLDER && !asksForFolder) {
                return toFolder(request.http());
              }
              throw notFound();
            }));
  }

  /** So that the page's relative links work. It is relative itself, and so stays on this site. */
  private static Response toFolder(Request request) {
    String last = request.path().substring(request.path().lastIndexOf('/'));
    String query = request.query().map(text -> "?" + text).orElse("");
    return Response.of(301).withHeader("Location", "." + last + "/" + query);
  }

  private static WebException notFound() {
    return new WebException(404, "Not Found");
  }
}
