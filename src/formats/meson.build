core_sources += files(
  'bif.c',
  'builder.c',
  'formats.c',
  'hugin.c',
  'lexer.c',
  'naming.c',
  'uai.c',
  'writer.c',
  'xdsl.c',
  'xml.c',
  'xmlbif.c',
)
