Tests:
  minRawLength: 12
  rules:
    - name: off
      condition: "true"
      type: json
      disabled: true
    - name: levels
      condition: _raw.startsWith('INFO') && !/x;/.test(_raw)
      eventBreakerRegex: /[\n\r]+(?=[A-Z]+ )/
      fields:
        - name: kind
          value: "'app\\x21'"
        - name: version
          value: "2"
    - name: table
      condition: _raw.includes(";")
      type: csv
      delimiter: ;
Cloud:
  lib: custom
  rules:
    - name: trail
      condition: /trail\/[^/]+\.JSON$/i.test(source) || /^{"Records"/.test(_raw)
      type: json_array
      eventBreakerRegex: /(left over)/
      jsonArrayField: Records
      jsonExtractAll: false
      jsonTimeField: eventTime
      parentFieldsToCopy: [account]
      timestampAnchorRegex: /^/
      timestamp: {type: auto, length: 150}
      timestampTimezone: local
      timestampEarliest: -420weeks
      timestampLatest: +1week
    - name: local
      condition: source === 'local.log'
      type: timestamp
      timestampAnchorRegex: /at=/
      timestamp: {type: format, format: "%d.%m.%Y %H:%M"}
      timestampTimezone: Europe/Berlin
      maxEventBytes: 40
