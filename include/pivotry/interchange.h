/// Cameras as OpenCV and glTF describe them.
///
/// Neither has a target or a world's up, so a conversion from them keeps the `distance` and
/// `world_up` of the camera that it fills.
#ifndef PIVOTRY_INTERCHANGE_H
#define PIVOTRY_INTERCHANGE_H

#include "pivotry/camera.h"

/// A pinhole camera with no distortion. The world's point X appears at K (R X + t), after the
/// divide by z. The camera's axes are right, down and forward.
///
/// OpenCV's pixel centres are whole numbers, half a pixel less than pivotry's, so a centred lens
/// has cx = (width - 1) / 2. COLMAP and Nerfstudio use pivotry's convention: add 0.5 to cx and cy
/// for them.
typedef struct pvy_opencv_camera {
    double intrinsics[9]; ///< K, row by row: fx, 0, cx, 0, fy, cy, 0, 0, 1. In pixels.
    double rotation[9];   ///< R, row by row, from the world to the camera.
    pvy_vec3 translation; ///< t, in model units.
    double width, height; ///< Pixels.
} pvy_opencv_camera;

/// Returns PVY_INVALID for an orthographic camera.
PVY_API pvy_status pvy_to_opencv(const pvy_camera *camera, pvy_opencv_camera *converted);

/// Sets the pose, the lens's edges and the viewport. Returns PVY_INVALID if K has skew, or R is not
/// a rotation to within 0.001.
PVY_API pvy_status pvy_from_opencv(pvy_camera *camera, const pvy_opencv_camera *given);

/// A glTF camera and its node, under glTF's names. Fields of the other projection are not read, and
/// are written as 0.
typedef struct pvy_gltf_camera {
    pvy_projection type;
    double yfov;         ///< Radians.
    double aspect_ratio; ///< 0 where the file has none.
    double xmag, ymag;   ///< Half the width and height, in model units.
    double znear, zfar;  ///< `zfar` is INFINITY where the file has none.
    pvy_mat4 matrix;     ///< The node's transform into the world. Its scale is ignored.
} pvy_gltf_camera;

/// glTF has no off-centre lens and no negative `znear`. An orthographic camera's node is moved so
/// that it needs neither; an off-centre perspective lens returns PVY_INVALID.
PVY_API pvy_status pvy_to_gltf(const pvy_camera *camera, pvy_gltf_camera *converted);

/// Sets the pose and the lens, and keeps the viewport. Where the aspect ratios differ, the lens
/// grows to match the viewport's, so that the picture is neither cropped nor stretched.
PVY_API pvy_status pvy_from_gltf(pvy_camera *camera, const pvy_gltf_camera *given);

#endif
