core_sources += files(
  'bitsets.c',
  'chi-square.c',
  'counter.c',
  'cross.c',
  'graph-fit.c',
  'independence.c',
  'kernel.c',
  'log-linear.c',
  'memo.c',
  'score.c',
  'scratch.c',
  'sweep.c',
)
