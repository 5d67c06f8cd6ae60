#include "import/properties.h"

#include "base/array.h"

#include <math.h>

double number_or(double absent, const struct aiMaterial *material, const char *key, unsigned type,
                 unsigned index) {
    ai_real value = 0;
    bool found =
        aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == aiReturn_SUCCESS;
    return found && isfinite(value) ? (double)value : absent;
}

int integer_of(const struct aiMaterial *material, const char *key, unsigned type, unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

bool read_color(double rgba[4], const struct aiMaterial *material, const char *key, unsigned type,
                unsigned index) {
    struct aiColor4D color;
    if (aiGetMaterialColor(material, key, type, index, &color) != aiReturn_SUCCESS) {
        return false;
    }
    const ai_real values[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        rgba[i] = fmin(fmax((double)values[i], 0), 1);
    }
    return true;
}
