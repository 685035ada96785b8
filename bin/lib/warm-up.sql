-- The classes that this script loads are those that class-cache.sh keeps. It runs in an empty folder.

CREATE TABLE lines (line STRING) WITH ('connector' = 'filesystem', 'path' = 'logs', 'format' = 'raw');
INSERT INTO lines VALUES ('192.0.2.7 - - [02/Mar/2026:08:00:45 +0000] "GET / HTTP/1.1" 200 512 "-" "curl"'), ('other');

CREATE TABLE access (clientip STRING, `timestamp` TIMESTAMP_LTZ(3), response INT, `bytes` BIGINT, _unmatched_rows STRING)
WITH ('connector' = 'filesystem', 'path' = 'logs', 'format' = 'grok', 'grok.pattern' = '%{COMBINEDAPACHELOG}');

SELECT response, COUNT(*), COUNT(DISTINCT clientip), SUM(`bytes`), MAX(`timestamp`)
FROM access WHERE _unmatched_rows IS NULL GROUP BY response ORDER BY response;

SET 'execution.runtime-mode' = 'streaming';
CREATE TABLE files WITH ('connector' = 'grok-files', 'path' = 'logs', 'grok.pattern' = '%{COMBINEDAPACHELOG}')
LIKE access (EXCLUDING OPTIONS);

SELECT clientip, COUNT(*) FROM files WHERE response >= 200 GROUP BY clientip;
