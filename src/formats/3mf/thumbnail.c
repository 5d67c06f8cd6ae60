#include "formats/3mf/thumbnail.h"

#include "formats/3mf/package.h"
#include "image/decoders.h"

bool load_3mf_thumbnail(const char *path, int wanted_side, bitmap *image) {
    *image = (bitmap){0};
    failure why = {0};
    input file;
    if (!input_open(&file, path, &why)) {
        return false;
    }
    zip_t *archive = archive_open(&file, &why);
    input_close(&file);
    if (!archive) {
        return false;
    }
    // Slicers do not always list it, or list one that they have left out.
    zip_int64_t entry = package_find(archive, "Metadata/plate_1.png");
    entry = entry < 0 ? package_find(archive, "Metadata/thumbnail.png") : entry;
    package_find_related(archive, "thumbnail", &entry, &(failure){0});
    image->encoded =
        entry < 0 ? NULL
                  : archive_read(archive, entry, check_picture_head, &image->encoded_size, &why);
    zip_discard(archive);
    if (!image->encoded || !image_measure(image, &why)) {
        return false;
    }
    // Twice the size that is wanted is enough to scale down from.
    image->cutout = true;
    int longer_side = (int)fmax(image->levels[0].width, image->levels[0].height);
    while (longer_side >> image->halvings >= 4 * wanted_side) {
        image->halvings++;
    }
    return image_decode(image, NULL, &why);
}
