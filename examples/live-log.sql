-- Follows a log as it is written and rotated, and prints its errors. From the project's root:
--   bin/flink-grok sql examples/live-log.sql
-- Then, in another terminal:
--   mkdir -p /tmp/live && cd /tmp/live
--   echo "$(date -u +%FT%TZ) ERROR no route" >> app.log
--   mv app.log app.log.1 && gzip app.log.1
--   echo "$(date -u +%FT%TZ) ERROR still none" >> app.log

CREATE TABLE app (
  ts      TIMESTAMP_LTZ(3),
  level   STRING,
  message STRING
) WITH (
  'connector'               = 'grok-files',
  'path'                    = '/tmp/live/app.log*',  -- the rotated names too
  'source.monitor-interval' = '1 s',
  'grok.pattern'            = '^%{TIMESTAMP_ISO8601:ts} %{LOGLEVEL:level} %{GREEDYDATA:message}'
);

SELECT ts, message FROM app WHERE level = 'ERROR';
