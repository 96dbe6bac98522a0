core_sources += files(
  'chordal.c',
  'dag.c',
  'graph.c',
  'pairs.c',
)
