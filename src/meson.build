core_sources = []
foreach folder : ['base', 'data', 'graph', 'count', 'model', 'learn', 'formats', 'layout', 'draw', 'study']
  subdir(folder)
endforeach
subdir('cli')
subdir('app')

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

programs = [
  executable(
    'cliquescope',
    'app/main.c',
    c_args: strict_warnings,
    dependencies: app_dep,
    install: true,
  ),
  executable(
    'cliquescope-cli',
    cli_sources,
    c_args: strict_warnings,
    dependencies: core_dep,
    install: true,
  ),
  executable(
    'cliquescope-layout',
    layout_sources,
    c_args: strict_warnings,
    dependencies: [graphviz_dep, dependency('glib-2.0', include_type: 'system'), cc.find_library('m')],
    include_directories: includes,
    install: true,
    install_dir: get_option('libexecdir'),
  ),
]
