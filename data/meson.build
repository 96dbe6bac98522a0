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
