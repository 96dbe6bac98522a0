core_sources += files(
  'layout.c',
  'places.c',
)
layout_sources = files(
  'child/arrange.c',
  'child/graphviz.c',
  'child/main.c',
  'child/pack.c',
)
