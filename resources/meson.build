# Templates appear under ui/, the manual under docs/, and this folder's files under their own paths.
entries = []
foreach path : run_command(list_files, '*', '.', '../ui', '../docs', check: true).stdout().split()
  entries += '    <file>@0@</file>'.format(path.replace('../', ''))
endforeach
window_resources = gnome.compile_resources(
  'window-resources',
  configure_file(
    input: 'resources.gresource.xml.in',
    output: 'window.gresource.xml',
    configuration: {'FILES': '\n'.join(entries)},
  ),
  source_dir: ['.', '..'],
  c_name: 'cs_window',
)
