#include "pivotry/core.h"

#define PVY_QUOTE(text) #text
#define PVY_DOTTED(major, minor, patch) PVY_QUOTE(major) "." PVY_QUOTE(minor) "." PVY_QUOTE(patch)

const char *pvy_status_text(pvy_status status) {
    switch (status) {
    case PVY_OK:
        return "success";
    case PVY_INVALID:
        return "an argument is out of range";
    case PVY_EMPTY:
        return "there is no finite point";
    case PVY_BEHIND:
        return "the point is behind the eye";
    case PVY_IGNORED:
        return "the event was not used";
    }
    return "unknown status";
}

const char *pvy_version(void) {
    return PVY_DOTTED(PVY_VERSION_MAJOR, PVY_VERSION_MINOR, PVY_VERSION_PATCH);
}
