<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ply">
    <comment>PLY 3D model</comment>
    <acronym>PLY</acronym>
    <expanded-acronym>Polygon File Format</expanded-acronym>
    <generic-icon name="image-x-generic"/>
    <magic priority="50">
      <match type="string" offset="0" value="ply">
        <match type="string" offset="4:5" value="format "/>
        <match type="string" offset="4:5" value="comment "/>
      </match>
    </magic>
    <glob pattern="*.ply"/>
  </mime-type>
</mime-info>
