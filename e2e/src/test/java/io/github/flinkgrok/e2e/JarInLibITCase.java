package io.github.flinkgrok.e2e;

import java.io.IOException;

class JarInLibITCase extends SqlClientTestBase {
  @Override
  String provideJar(Cluster cluster) throws IOException {
    cluster.install(Project.sqlJar(), "lib");
    return "";
  }
}
