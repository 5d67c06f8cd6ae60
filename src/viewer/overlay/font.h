// Glyphs from the system's sans-serif font and its fallbacks, packed into one atlas. There is no
// shaping: each character is one glyph, set left to right.
#ifndef VIEWER_OVERLAY_FONT_H
#define VIEWER_OVERLAY_FONT_H

#include <stdbool.h>
#include <stdint.h>

enum { ATLAS_SIDE = 1024 };

// In whole pixels, so that text stays crisp. The atlas's first texel is opaque, for untextured
// shapes.
typedef struct glyph {
    int x, y, width, height; // In the atlas.
    int left, top;           // From the pen, which is on the baseline, to the top left.
    int advance;
} glyph;

typedef struct font font;

// Null if memory ran out. With no font on the system, every glyph is empty.
font *font_open(void);
void font_close(font *letters);

// Takes one character off the front of UTF-8 text, which must not be empty.
glyph font_take_glyph(font *letters, const char **text, int size);

// Empties the atlas if it is nearly full. Call it only between frames.
void font_tidy(font *letters);

// The atlas's coverage bytes if they have changed since the last call, or else null.
const uint8_t *font_take_atlas(font *letters);

#endif
