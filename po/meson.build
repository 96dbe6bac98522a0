i18n.gettext(meson.project_name(), preset: 'glib', data_dirs: '.', args: ['--add-location=file', '--add-comments=Translators'])
