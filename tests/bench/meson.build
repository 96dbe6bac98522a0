foreach path : run_command(list_files, 'bench-*.c', '.', check: true).stdout().split()
  name = path.replace('.c', '')
  has_window = name.startswith('bench-window')
  program = executable(
    name,
    path,
    'bench.c',
    has_window ? driver_sources : [],
    dependencies: [support_dep, has_window ? app_dep : []],
    build_by_default: false,
  )
  benchmark(
    name,
    has_window ? headless : program,
    args: has_window ? program : [],
    env: {'CLIQUESCOPE_LAYOUT': meson.project_build_root() / 'src' / 'cliquescope-layout'},
    depends: programs,
    timeout: 0,
  )
endforeach
