# A job image for application mode. After `mvn package -DskipTests`:
#   docker build --tag flink-grok-examples examples
FROM flink:2.2.0-java17

COPY target/flink-grok-examples.jar /opt/flink/usrlib/
COPY pods.log /opt/flink/logs-to-read/
