functions:
  - id: grok
    filter: "true"
    conf:
      pattern: "checkout\\[%{INT:pid}\\] %{LOGLEVEL:level} %{GREEDYDATA:message}"
  - id: regex_extract
    description: The key=value pairs of all but errors
    filter: level != 'ERROR'
    conf:
      source: message
      regex: /(?<_NAME_0>\w+)=(?<_VALUE_0>\w+)/
      overwrite: true
