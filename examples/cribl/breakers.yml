shop:
  minRawLength: 256
  rules:
    - name: checkout
      condition: /checkout\[\d+\]/.test(_raw)
      type: regex
      eventBreakerRegex: /[\n\r]+(?=\d{4}-\d\d-\d\d )/
      timestamp: {type: format, format: "%Y-%m-%d %H:%M:%S"}
      timestampTimezone: Europe/Berlin
