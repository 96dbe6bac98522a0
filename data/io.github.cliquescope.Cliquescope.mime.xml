<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cliquescope-study">
    <comment>Cliquescope study</comment>
    <comment xml:lang="de">Cliquescope-Studie</comment>
    <icon name="io.github.cliquescope.Cliquescope"/>
    <glob pattern="*.cliquescope"/>
  </mime-type>
</mime-info>
