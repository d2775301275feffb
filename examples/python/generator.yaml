# The generator does not know SVG, which is text.
content_type_overrides:
  image/svg+xml: text/plain
