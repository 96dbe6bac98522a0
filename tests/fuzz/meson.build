# To fuzz:
#   CC=clang meson setup build-fuzz -Db_sanitize=address,undefined -Db_lundef=false \
#     -Dbuildtype=debugoptimized -Dc_args='-fsanitize=fuzzer-no-link -fno-sanitize-recover=all'
#   ninja -C build-fuzz tests/fuzz/fuzz-table
#   mkdir found && build-fuzz/tests/fuzz/fuzz-table -max_total_time=600 found tests/fuzz/inputs/table
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')

foreach path : run_command(list_files, 'fuzz-*.c', '.', check: true).stdout().split()
  name = path.split('fuzz-')[-1].replace('.c', '')
  test(
    'replay-' + name,
    executable('replay-' + name, path, 'replay.c', dependencies: support_dep, build_by_default: false),
    args: meson.current_source_dir() / 'inputs' / name,
    env: test_env,
    protocol: 'tap',
    suite: 'fuzz',
  )
  if fuzzing
    executable(
      'fuzz-' + name,
      path,
      'libfuzzer.c',
      dependencies: support_dep,
      link_args: '-fsanitize=fuzzer',
      build_by_default: false,
    )
  endif
endforeach
