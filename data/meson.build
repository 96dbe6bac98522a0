# The examples are built into both programs.
entries = []
foreach name : run_command(list_files, '*', 'examples', check: true).stdout().split()
  entries += '    <file>@0@</file>'.format(name)
endforeach
example_resources = gnome.compile_resources(
  'example-resources',
  configure_file(
    input: '../resources/resources.gresource.xml.in',
    output: 'examples.gresource.xml',
    configuration: {'FILES': '\n'.join(entries)},
  ),
  c_name: 'cs_examples',
)

schema = app_id + '.gschema.xml'
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
# For the tests and `meson devenv`, which run the program where it was built.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)
meson.add_devenv({'GSETTINGS_SCHEMA_DIR': meson.current_build_dir()})

datadir = get_option('datadir')
desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: '@BASENAME@',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: '@BASENAME@',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime' / 'packages')
install_data(
  '../resources/icons/scalable/apps' / app_id + '.svg',
  install_dir: datadir / 'icons' / 'hicolor' / 'scalable' / 'apps',
)
install_data(
  'cliquescope-cli.bash',
  rename: 'cliquescope-cli',
  install_dir: datadir / 'bash-completion' / 'completions',
)
install_man('man/cliquescope.1', 'man/cliquescope-cli.1')
gnome.post_install(
  glib_compile_schemas: true,
  update_desktop_database: true,
  update_mime_database: true,
)
