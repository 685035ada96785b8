package io.github.flinkgrok.testing;

import java.util.List;
import java.util.Map;

/** A log with several layers, one spec of steps for it, and the rows that every front must give. */
public final class LayeredLog {
  public static final List<String> LINES =
      List.of(
          "<38>1 2026-03-02T13:00:00Z web1 sshd 71 - - Accepted password for jo from 192.0.2.7",
          "<4>Mar  2 13:00:01 fw1 firewall: action=deny src=192.0.2.9 port=443 note=\"no route\"",
          "<4>Mar  2 13:00:02 fw1 firewall: action=allow port=high",
          "<14>Mar  2 13:00:03 web2 api: {\"user\":\"al\",\"target\":\"db:5432\"}",
          "<38>Mar  2 13:00:04 web1 sshd[72]: stopping",
          "<78>Mar  2 13:00:05 web1 cron[9]: done");

  public static final Map<String, String> OPTIONS =
      Map.ofEntries(
          Map.entry("grok.parser", "syslog"),
          Map.entry("grok.step.2.when", "appname == \"sshd\""),
          Map.entry("grok.step.2.source", "message"),
          Map.entry("grok.step.2.pattern", "for %{USER:user} from %{IP:src}"),
          Map.entry("grok.step.3.when", "appname == \"firewall\""),
          Map.entry("grok.step.3.source", "message"),
          Map.entry("grok.step.3.parser", "kv"),
          Map.entry("grok.step.10.source", "message"),
          Map.entry("grok.step.10.parser", "json"),
          Map.entry("grok.step.10.on-miss", "continue"),
          Map.entry("grok.step.11.source", "target"),
          Map.entry("grok.step.11.dissect", "%{}:%{port}"),
          Map.entry("grok.time.reference", "2026-06-01"),
          Map.entry("grok.fields.port.on-error", "null"),
          Map.entry("grok.fields.hostname.keep-on-reject", "true"));

  public static final String COLUMNS =
      "`timestamp` TIMESTAMP_LTZ(3), hostname STRING, `user` STRING, src STRING, port INT, _error STRING";

  /** The values of each row, with bars between them. */
  public static final List<String> ROWS =
      List.of(
          "2026-03-02T13:00:00Z|web1|jo|192.0.2.7|null|null",
          "2026-03-02T13:00:01Z|fw1|null|192.0.2.9|443|null",
          "2026-03-02T13:00:02Z|fw1|null|null|null|null",
          "2026-03-02T13:00:03Z|web2|al|null|5432|null",
          "null|web1|null|null|null|no-match: step 2: the expression does not match",
          "2026-03-02T13:00:05Z|web1|null|null|null|null");

  private LayeredLog() {}
}
