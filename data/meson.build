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
