<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wayfare">
    <comment>Wayfare scene</comment>
    <icon name="wayfare"/>
    <glob pattern="*.wayfare"/>
  </mime-type>
</mime-info>
