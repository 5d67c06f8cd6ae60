#include "formats/3mf/thumbnail.h"

#include "formats/3mf/package.h"

bool load_3mf_thumbnail(const char *path, bitmap *image) {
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
    image->encoded = entry < 0 ? NULL : archive_read(archive, entry, &image->encoded_size, &why);
    zip_discard(archive);
    return image->encoded && image_measure(image, &why) && image_decode(image, &why);
}
