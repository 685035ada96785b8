-- A first look at a log: each query brings its own regex, in a hint. From the project's root:
--   bin/flink-grok sql examples/one-off-regex.sql
-- Any option can be set so, 'path' too.

-- `columns` holds the regex's groups, whatever they are. Flink counts them from 1.
CREATE TABLE any_log (`columns` ARRAY<STRING>) WITH (
  'connector' = 'filesystem',
  'path'      = 'examples/access.log',
  'format'    = 'grok'
);

-- A line that the regex misses is logged. 'grok.max-errors' says how many are tolerated.
SELECT `columns`[1] AS verb, `columns`[2] AS response, COUNT(*) AS requests
FROM any_log /*+ OPTIONS('grok.regex' = '"([A-Z]+) [^"]*" (\d{3})', 'grok.max-errors' = '5') */
GROUP BY `columns`[1], `columns`[2]
ORDER BY requests DESC, verb, response
LIMIT 3;

-- Another regex on the same table.
SELECT `columns`
FROM any_log /*+ OPTIONS('grok.regex' = '^(\S+) .*?\[([^]]+)]') */
LIMIT 2;
