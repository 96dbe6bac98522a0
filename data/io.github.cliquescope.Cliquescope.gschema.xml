<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="cliquescope">
  <schema id="io.github.cliquescope.Cliquescope" path="/io/github/cliquescope/Cliquescope/">
    <key name="window-size" type="(ii)">
      <default>(1280, 820)</default>
      <summary>The width and height of the window that was closed last</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether that window was maximized</summary>
    </key>
  </schema>
</schemalist>
