walker = executable(
  'test-lessons',
  'test-lessons.c',
  driver_sources,
  dependencies: [support_dep, app_dep],
  build_by_default: false,
)

foreach path : run_command(list_files, '*.lesson', '../../resources/lessons', check: true).stdout().split()
  name = path.split('/')[-1].replace('.lesson', '')
  test(
    name,
    headless,
    args: [walker, name],
    env: test_env,
    depends: programs,
    suite: 'lessons',
    timeout: 600,
  )
endforeach
