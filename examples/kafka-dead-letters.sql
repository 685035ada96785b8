-- Access-log lines in Kafka become typed rows, and those that do not parse become dead letters.
-- It needs a broker at localhost:9092 that creates topics on first use, as Kafka does by default.
-- From the project's root:
--   bin/flink-grok sql examples/kafka-dead-letters.sql
-- Each run adds to three topics, named flink-grok-example-*.

-- Something to read: the made-up log, one message for each line.
CREATE TABLE log_file (line STRING) WITH (
  'connector' = 'filesystem',
  'path'      = 'examples/access.log',
  'format'    = 'raw'
);

CREATE TABLE log_topic (line STRING) WITH (
  'connector'                    = 'kafka',
  'properties.bootstrap.servers' = 'localhost:9092',
  'topic'                        = 'flink-grok-example-lines',
  'format'                       = 'raw'
);

INSERT INTO log_topic SELECT line FROM log_file;

-- The same topic, parsed. Without 'scan.bounded.mode' the job goes on as messages arrive.
CREATE TABLE access (
  clientip        STRING,
  `timestamp`     TIMESTAMP_LTZ(3),
  request         STRING,
  response        INT,
  `bytes`         BIGINT,
  _unmatched_rows STRING,
  _error          STRING,
  `partition`     INT    METADATA VIRTUAL,
  `offset`        BIGINT METADATA VIRTUAL
) WITH (
  'connector'                    = 'kafka',
  'properties.bootstrap.servers' = 'localhost:9092',
  'topic'                        = 'flink-grok-example-lines',
  'scan.startup.mode'            = 'earliest-offset',
  'scan.bounded.mode'            = 'latest-offset',
  'format'                       = 'grok',
  'grok.pattern'                 = '%{COMBINEDAPACHELOG}'
);

CREATE TABLE requests (
  client   STRING,
  `at`     TIMESTAMP_LTZ(3),
  request  STRING,
  response INT,
  sent     BIGINT
) WITH (
  'connector'                    = 'kafka',
  'properties.bootstrap.servers' = 'localhost:9092',
  'topic'                        = 'flink-grok-example-requests',
  'scan.startup.mode'            = 'earliest-offset',
  'scan.bounded.mode'            = 'latest-offset',
  'format'                       = 'json'
);

CREATE TABLE dead_letters (
  from_partition INT,
  from_offset    BIGINT,
  error          STRING,
  line           STRING
) WITH (
  'connector'                    = 'kafka',
  'properties.bootstrap.servers' = 'localhost:9092',
  'topic'                        = 'flink-grok-example-dead-letters',
  'scan.startup.mode'            = 'earliest-offset',
  'scan.bounded.mode'            = 'latest-offset',
  'format'                       = 'json'
);

-- One job, which reads and parses each message once.
EXECUTE STATEMENT SET
BEGIN
  INSERT INTO requests
  SELECT clientip, `timestamp`, request, response, `bytes` FROM access WHERE _error IS NULL;

  INSERT INTO dead_letters
  SELECT `partition`, `offset`, _error, _unmatched_rows FROM access WHERE _error IS NOT NULL;
END;

SELECT COUNT(*) AS requests, SUM(sent) AS sent, MAX(`at`) AS last_seen FROM requests;

SELECT * FROM dead_letters;
