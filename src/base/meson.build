core_sources += files(
  'binomial.c',
  'error.c',
  'job.c',
  'json.c',
  'names.c',
)
