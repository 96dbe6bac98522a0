core_folders = ['base', 'data', 'graph', 'count', 'model', 'learn', 'formats', 'layout', 'draw', 'study']

core_sources = []
layout_sources = []
foreach path : run_command(list_files, '*.c', core_folders, check: true).stdout().split()
  if path.startswith('layout/child/')
    layout_sources += path
  else
    core_sources += path
  endif
endforeach

core_dep = declare_dependency(
  link_whole: static_library(
    'cliquescope',
    core_sources,
    example_resources,
    c_args: strict_warnings,
    dependencies: core_deps,
    include_directories: includes,
  ),
  dependencies: core_deps,
  include_directories: includes,
)

programs = []
if layout_sources.length() > 0
  programs += executable(
    'cliquescope-layout',
    layout_sources,
    c_args: strict_warnings,
    dependencies: [graphviz_dep, dependency('glib-2.0', include_type: 'system'), cc.find_library('m')],
    include_directories: includes,
    install: true,
    install_dir: get_option('libexecdir'),
  )
endif

programs += executable(
  'cliquescope-cli',
  run_command(list_files, '*.c', 'cli', check: true).stdout().split(),
  c_args: strict_warnings,
  dependencies: core_dep,
  install: true,
)

app_sources = []
has_main = false
foreach path : run_command(list_files, '*.c', 'app', check: true).stdout().split()
  if path == 'app/main.c'
    has_main = true
  else
    app_sources += path
  endif
endforeach

app_dep = declare_dependency(
  link_whole: static_library(
    'cliquescope-app',
    app_sources,
    window_resources,
    c_args: strict_warnings,
    dependencies: [core_deps, gtk_deps],
    include_directories: includes,
  ),
  dependencies: [core_dep, gtk_deps],
)

if has_main
  programs += executable(
    'cliquescope',
    'app/main.c',
    c_args: strict_warnings,
    dependencies: app_dep,
    install: true,
  )
endif
