# The generator does not know SVG, which is text, or workbooks, which are bytes.
content_type_overrides:
  image/svg+xml: text/plain
  application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: application/octet-stream
