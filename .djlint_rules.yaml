- rule:
    name: W120
    message: Line is over 120 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
