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
  <mime-type type="model/step">
    <comment>STEP CAD model</comment>
    <generic-icon name="image-x-generic"/>
    <magic priority="50">
      <match type="string" offset="0" value="ISO-10303-21;"/>
    </magic>
    <glob pattern="*.step"/>
    <glob pattern="*.stp"/>
    <glob pattern="*.p21"/>
    <glob pattern="*.stpz"/>
  </mime-type>
  <mime-type type="model/x-off">
    <comment>OFF 3D model</comment>
    <generic-icon name="image-x-generic"/>
    <glob pattern="*.off"/>
  </mime-type>
  <mime-type type="model/x-amf">
    <comment>AMF 3D model</comment>
    <generic-icon name="image-x-generic"/>
    <glob pattern="*.amf"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>Collada 3D scene</comment>
    <generic-icon name="image-x-generic"/>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="application/vnd.fbx">
    <comment>FBX 3D scene</comment>
    <generic-icon name="image-x-generic"/>
    <magic priority="50">
      <match type="string" offset="0" value="Kaydara FBX Binary"/>
    </magic>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="application/vnd.las">
    <comment>LAS point cloud</comment>
    <generic-icon name="image-x-generic"/>
    <glob pattern="*.las"/>
  </mime-type>
  <!-- Photo CD pictures end in .pcd too, so the content decides. -->
  <mime-type type="model/x-pcd">
    <comment>PCD point cloud</comment>
    <generic-icon name="image-x-generic"/>
    <magic priority="50">
      <match type="string" offset="0" value="# .PCD"/>
      <match type="string" offset="0" value="VERSION .7"/>
      <match type="string" offset="0" value="VERSION 0.7"/>
    </magic>
    <glob pattern="*.pcd"/>
  </mime-type>
  <!-- Not .asc, which is more often a PGP signature. -->
  <mime-type type="model/x-xyz">
    <comment>Point cloud as text</comment>
    <generic-icon name="image-x-generic"/>
    <glob pattern="*.xyz"/>
    <glob pattern="*.pts"/>
  </mime-type>
  <mime-type type="model/x-splat">
    <comment>Gaussian splats</comment>
    <generic-icon name="image-x-generic"/>
    <glob pattern="*.splat"/>
  </mime-type>
</mime-info>
