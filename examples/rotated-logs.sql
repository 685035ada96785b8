-- An event-time window over two hosts' rotated, partly compressed, made-up logs. From the project's root:
--   bin/flink-grok sql examples/rotated-logs.sql
-- The watermark waits for unread files, so no event is late, although the hosts cover the same hours.

SET 'execution.runtime-mode' = 'streaming';
SET 'table.local-time-zone' = 'UTC';

CREATE TABLE app (
  host    STRING,  -- from the path
  ts      TIMESTAMP_LTZ(3),
  level   STRING,
  message STRING,
  WATERMARK FOR ts AS ts - INTERVAL '5' SECOND
) WITH (
  'connector'    = 'grok-files',
  'path'         = 'examples/rotated/*/app.log*',
  'file-layout'  = '^%{HOSTNAME:host}/',
  'grok.breaker' = 'indented',  -- a stack trace belongs to the line above it
  'grok.pattern' = '^%{TIMESTAMP_ISO8601:ts} %{LOGLEVEL:level} %{GREEDYDATA:message}'
);

SELECT window_start,
       COUNT(DISTINCT host)                    AS hosts,
       COUNT(*)                                AS events,
       COUNT(*) FILTER (WHERE level = 'ERROR') AS errors
FROM TABLE(TUMBLE(TABLE app, DESCRIPTOR(ts), INTERVAL '1' HOUR))
GROUP BY window_start, window_end;
