// The overlay's colours and sizes.
#ifndef VIEWER_OVERLAY_STYLE_H
#define VIEWER_OVERLAY_STYLE_H

#include "base/color.h"

enum { TEXT_SIZE = 13 }; // In ordinary pixels.

static const rgba8 panel_color = {20, 22, 26, 244};
static const rgba8 bright_color = {236, 239, 244, 255};
static const rgba8 dim_color = {160, 168, 180, 255};
static const rgba8 accent_color = {255, 184, 72, 255};
static const rgba8 error_color = {255, 128, 116, 255};
static const rgba8 hover_color = {120, 225, 255, 255};
static const rgba8 track_color = {58, 63, 72, 255};
static const rgba8 open_edge_color = {255, 40, 30, 255};
static const rgba8 non_manifold_color = {30, 130, 255, 255};
static const rgba8 axis_colors[3] = {{240, 92, 92, 255}, {128, 204, 84, 255}, {84, 152, 250, 255}};

#endif
