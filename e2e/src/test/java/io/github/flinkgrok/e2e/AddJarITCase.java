package io.github.flinkgrok.e2e;

class AddJarITCase extends SqlClientTestBase {
  @Override
  String provideJar(Cluster cluster) {
    return "ADD JAR '" + Project.sqlJar() + "';\n";
  }
}
