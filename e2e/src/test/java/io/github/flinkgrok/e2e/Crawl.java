package io.github.flinkgrok.e2e;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;
import org.apache.flink.table.functions.ScalarFunction;

/** Passes rows slowly until a file exists, which holds a job in mid-file but lets it checkpoint. */
public final class Crawl extends ScalarFunction {
  private static final long serialVersionUID = 1L;

  private boolean released;

  public Integer eval(Integer value, String release) throws InterruptedException {
    released = released || Files.exists(Path.of(release));
    if (!released) {
      Thread.sleep(20);
    }
    return value;
  }

  static Path writeJar(Path jar) throws IOException {
    String name = Crawl.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream bytes = Crawl.class.getClassLoader().getResourceAsStream(name)) {
      out.putNextEntry(new ZipEntry(name));
      bytes.transferTo(out);
    }
    return jar;
  }
}
