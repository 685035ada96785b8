-- A report on a small, made-up Apache access log. From the project's root:
--   bin/flink-grok sql examples/access-log.sql
-- For your own logs, point 'path' at a file or a folder; gzip, bzip2 and zstd are read too.

CREATE TABLE access (
  clientip        STRING,
  `timestamp`     TIMESTAMP_LTZ(3),
  verb            STRING,
  request         STRING,
  response        INT,
  `bytes`         BIGINT,
  _unmatched_rows STRING  -- a line that gives no row arrives here instead
) WITH (
  'connector'    = 'filesystem',
  'path'         = 'examples/access.log',
  'format'       = 'grok',
  'grok.pattern' = '%{COMBINEDAPACHELOG}'
);

-- Traffic by status code.
SELECT response,
       COUNT(*)                 AS requests,
       COUNT(DISTINCT clientip) AS clients,
       SUM(`bytes`)             AS bytes_sent,
       MAX(`timestamp`)         AS last_seen
FROM access
WHERE _unmatched_rows IS NULL
GROUP BY response
ORDER BY response;

-- The lines that did not parse.
SELECT _unmatched_rows FROM access WHERE _unmatched_rows IS NOT NULL;
