-- A shipper's JSON in Kafka, with the lines of several pods interleaved, becomes a table of errors per
-- pod, each with its whole stack trace. What does not parse becomes dead letters.
-- It needs a broker at localhost:9092 that creates topics on first use, as Kafka does by default.
-- From the project's root:
--   bin/flink-grok sql examples/kafka-pods.sql
-- Each run adds to two topics, named flink-grok-example-pod*.

-- Something to read: a made-up log, one message for each line, as Fluent Bit would send it.
CREATE TABLE log_file (line STRING) WITH (
  'connector' = 'filesystem',
  'path'      = 'examples/pods.log',
  'format'    = 'raw'
);

CREATE TABLE shipped (log STRING, kubernetes ROW<pod_name STRING>) WITH (
  'connector'                    = 'kafka',
  'properties.bootstrap.servers' = 'localhost:9092',
  'topic'                        = 'flink-grok-example-pods',
  'format'                       = 'json',
  'sink.partitioner'             = 'fixed',
  'sink.parallelism'             = '1'
);

INSERT INTO shipped
SELECT REGEXP_REPLACE(line, '^\S+ \| ', ''), ROW(REGEXP_EXTRACT(line, '^(\S+) \| ', 1)) FROM log_file;

-- The same topic, joined and parsed. Without 'input.scan.bounded.mode' the job goes on as messages arrive.
CREATE TABLE pods (
  `kubernetes.pod_name` STRING,
  ts                    TIMESTAMP_LTZ(3),
  level                 STRING,
  message               STRING,
  _unmatched_rows       STRING,
  _error                STRING,
  `offset`              BIGINT METADATA VIRTUAL,
  WATERMARK FOR ts AS ts - INTERVAL '10' SECOND
) WITH (
  'connector'                          = 'grok-stream',
  'input.connector'                    = 'kafka',
  'input.properties.bootstrap.servers' = 'localhost:9092',
  'input.topic'                        = 'flink-grok-example-pods',
  'input.scan.startup.mode'            = 'earliest-offset',
  'input.scan.bounded.mode'            = 'latest-offset',
  'grok.envelope'                      = 'json',
  'grok.envelope.text'                 = 'log',
  'grok.envelope.key'                  = 'kubernetes.pod_name',
  'grok.breaker'                       = 'stack-trace',
  'grok.pattern'                       = '^%{TIMESTAMP_ISO8601:ts} %{LOGLEVEL:level} +%{GREEDYDATA:message}'
);

CREATE TABLE dead_letters (from_offset BIGINT, error STRING, text STRING) WITH (
  'connector'                    = 'kafka',
  'properties.bootstrap.servers' = 'localhost:9092',
  'topic'                        = 'flink-grok-example-pods-dead-letters',
  'scan.startup.mode'            = 'earliest-offset',
  'scan.bounded.mode'            = 'latest-offset',
  'format'                       = 'json'
);

INSERT INTO dead_letters SELECT `offset`, _error, _unmatched_rows FROM pods WHERE _error IS NOT NULL;

SELECT `kubernetes.pod_name` AS pod, COUNT(*) AS errors, MAX(ts) AS last_seen,
       SUM(CHAR_LENGTH(message) - CHAR_LENGTH(REPLACE(message, CHR(10), ''))) AS trace_lines
FROM pods WHERE level = 'ERROR' GROUP BY `kubernetes.pod_name` ORDER BY pod;

SELECT * FROM dead_letters ORDER BY from_offset;
