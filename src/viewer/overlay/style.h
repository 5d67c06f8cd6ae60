// The overlay's colours and sizes, and how it writes numbers.
#ifndef VIEWER_OVERLAY_STYLE_H
#define VIEWER_OVERLAY_STYLE_H

#include "formats/load.h"

enum { TEXT_SIZE = 13 }; // In ordinary pixels.

static const rgba8 panel_color = {20, 22, 26, 244};
static const rgba8 bright_color = {236, 239, 244, 255};
static const rgba8 dim_color = {160, 168, 180, 255};
static const rgba8 accent_color = {255, 184, 72, 255};
static const rgba8 error_color = {255, 128, 116, 255};
static const rgba8 axis_colors[3] = {{240, 92, 92, 255}, {128, 204, 84, 255}, {84, 152, 250, 255}};

typedef struct phrase {
    char text[160];
} phrase;

// "12.5 mm", or with no unit where the file has none.
phrase say_length(const struct model *model, double length);

// "10 × 20 × 30 mm".
phrase say_dimensions(const struct model *model);

// "9,438 triangles".
phrase say_count(size_t count, primitive_kind kind);

#endif
