#include "viewer/overlay/font.h"

#include "base/array.h"
#include "base/name_map.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <stdlib.h>

enum { MOST_FACES = 256 };

struct font {
    FT_Library library;
    FcFontSet *choices; // The best match, then the fallbacks that add characters.
    FT_Face faces[MOST_FACES];
    name_map numbers; // By character and size.
    ARRAY(glyph) glyphs;
    int shelf_x, shelf_y, shelf_height; // The atlas is filled in rows.
    bool changed;
    uint8_t atlas[ATLAS_SIDE * ATLAS_SIDE];
};

static void clear_atlas(font *letters) {
    name_map_free(&letters->numbers);
    letters->glyphs.count = 0;
    letters->atlas[0] = UINT8_MAX;
    letters->shelf_x = letters->shelf_height = 1;
    letters->shelf_y = 0;
    letters->changed = true;
}

font *font_open(void) {
    font *letters = calloc(1, sizeof *letters);
    FcPattern *wanted =
        letters ? FcNameParse((const FcChar8 *)"sans-serif:scalable=true:color=false") : NULL;
    if (wanted && FT_Init_FreeType(&letters->library) == 0) {
        FcResult unused = FcResultMatch;
        FcConfigSubstitute(NULL, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        letters->choices = FcFontSort(NULL, wanted, FcTrue, NULL, &unused);
    }
    if (letters) {
        FcPatternDestroy(wanted);
        clear_atlas(letters);
    }
    return letters;
}

void font_close(font *letters) {
    if (!letters) {
        return;
    }
    if (letters->choices) {
        FcFontSetDestroy(letters->choices);
    }
    FT_Done_FreeType(letters->library);
    name_map_free(&letters->numbers);
    free(letters->glyphs.items);
    free(letters);
}

// The first font that has the character, or else the best match, for its missing-glyph box.
static FT_Face face_for(font *letters, FcChar32 character) {
    int count = letters->choices ? letters->choices->nfont : 0;
    int chosen = 0;
    for (int i = (count < MOST_FACES ? count : MOST_FACES) - 1; i >= 0; i--) {
        FcCharSet *characters = NULL;
        FcPatternGetCharSet(letters->choices->fonts[i], FC_CHARSET, 0, &characters);
        chosen = characters && FcCharSetHasChar(characters, character) ? i : chosen;
    }
    FcChar8 *path = NULL;
    int index = 0;
    if (count > 0 && !letters->faces[chosen] &&
        FcPatternGetString(letters->choices->fonts[chosen], FC_FILE, 0, &path) == FcResultMatch) {
        FcPatternGetInteger(letters->choices->fonts[chosen], FC_INDEX, 0, &index);
        FT_New_Face(letters->library, (const char *)path, index, &letters->faces[chosen]);
    }
    return letters->faces[chosen];
}

// A glyph that does not fit keeps only its advance.
static void pack(font *letters, const FT_Bitmap *coverage, glyph *packed) {
    int width = (int)coverage->width;
    int height = (int)coverage->rows;
    if (letters->shelf_x + width > ATLAS_SIDE) {
        letters->shelf_y += letters->shelf_height;
        letters->shelf_x = letters->shelf_height = 0;
    }
    if (width > ATLAS_SIDE || letters->shelf_y + height > ATLAS_SIDE ||
        coverage->pixel_mode != FT_PIXEL_MODE_GRAY) {
        return;
    }
    *packed = (glyph){letters->shelf_x, letters->shelf_y, width,          height,
                      packed->left,     packed->top,      packed->advance};
    for (ptrdiff_t row = 0; row < height && width > 0; row++) {
        memcpy(&letters->atlas[(packed->y + row) * ATLAS_SIDE + packed->x],
               coverage->buffer + row * coverage->pitch, (size_t)width);
    }
    letters->shelf_x += width;
    letters->shelf_height = height > letters->shelf_height ? height : letters->shelf_height;
    letters->changed = true;
}

static glyph draw_glyph(font *letters, FcChar32 character, int size) {
    FT_Face face = face_for(letters, character);
    glyph drawn = {0};
    if (face && FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size) == 0 &&
        FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) ==
            0) {
        drawn = (glyph){.left = face->glyph->bitmap_left,
                        .top = face->glyph->bitmap_top,
                        .advance = (int)((face->glyph->advance.x + 32) / 64)};
        pack(letters, &face->glyph->bitmap, &drawn);
    }
    return drawn;
}

glyph font_take_glyph(font *letters, const char **text, int size) {
    FcChar32 key[2] = {'?', (FcChar32)size};
    int length = FcUtf8ToUcs4((const FcChar8 *)*text, &key[0], (int)strnlen(*text, 4));
    *text += length > 0 ? length : 1;
    key[0] = length > 0 && key[0] >= ' ' ? key[0] : '?';
    span name = {(const char *)key, (const char *)(key + 2)};
    uint32_t number = letters ? name_map_find(&letters->numbers, name) : NOT_IN_MAP;
    if (number != NOT_IN_MAP || !letters) {
        return letters ? letters->glyphs.items[number] : (glyph){0};
    }
    glyph drawn = draw_glyph(letters, key[0], size);
    uint32_t *entry = name_map_enter(&letters->numbers, name);
    if (entry && ARRAY_PUSH(letters->glyphs, drawn)) {
        *entry = (uint32_t)letters->glyphs.count - 1;
    }
    return drawn;
}

void font_tidy(font *letters) {
    if (letters && letters->shelf_y > ATLAS_SIDE * 3 / 4) {
        clear_atlas(letters);
    }
}

const uint8_t *font_take_atlas(font *letters) {
    if (!letters || !letters->changed) {
        return NULL;
    }
    letters->changed = false;
    return letters->atlas;
}
